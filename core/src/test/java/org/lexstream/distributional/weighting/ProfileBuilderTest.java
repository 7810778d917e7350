package org.lexstream.distributional.weighting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lexstream.ranking.InMemoryLexicon.createConfig;
import static org.lexstream.ranking.InMemoryLexicon.createNoun;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.InputLimits;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.Preset;
import org.lexstream.text.Word;

class ProfileBuilderTest {
    /** Within the nouns, N = 12, n(tea) = 5, n(bread) = 7, n(drink) = 5 and n(eat) = 7. */
    private static final List<String> OBJECT_SENTENCES = Stream.of(
                    repeatSentence(4, "drink/VERB/0/root tea/NOUN/1/obj"),
                    repeatSentence(1, "eat/VERB/0/root tea/NOUN/1/obj"),
                    repeatSentence(1, "drink/VERB/0/root bread/NOUN/1/obj"),
                    repeatSentence(6, "eat/VERB/0/root bread/NOUN/1/obj"))
            .flatMap(List::stream)
            .toList();

    private static List<String> repeatSentence(int count, String sentence) {
        return IntStream.range(0, count)
                .mapToObj(i -> sentence + " " + i + "/NUM")
                .toList();
    }

    private static Map<String, Long> readSyntaxWeights(MethodConfig config, List<String> sentences, String noun) {
        InMemoryLexicon lexicon = new InMemoryLexicon(config).addSentences(sentences);
        Map<String, Long> weights = new HashMap<>();
        Profile profile = lexicon.buildProfiles().get(createNoun(noun));
        profile.readVector(
                Channel.SYNTAX,
                (context, weight) -> weights.put(
                        profile.readVocabulary().getLemmas().getText(Vocabulary.getLemma(context)), weight));
        return weights;
    }

    private static Set<String> findEntries(int threshold, List<String> sentences) {
        InMemoryLexicon lexicon = new InMemoryLexicon(createConfig(Preset.DEFAULT, "en", threshold));
        lexicon.addSentences(TestSentences.generateSentences(1, 300)).addSentences(sentences);
        return lexicon.buildProfiles().keySet().stream().map(Word::lemma).collect(Collectors.toSet());
    }

    @Test
    void marginalsAreIndependentOfSpills() {
        InMemoryLexicon lexicon = new InMemoryLexicon(createConfig(Preset.DEFAULT, "en", 2))
                .addSentences(TestSentences.generateSentences(1, 2_000));
        Map<Word, Profile> expected = lexicon.buildProfiles();

        Map<Word, Profile> profiles = lexicon.buildProfiles(lexicon.sumMarginals(0));

        assertThat(profiles).hasSizeGreaterThan(50).containsOnlyKeys(expected.keySet());
        profiles.forEach((word, profile) ->
                assertThat(profile.encode()).isEqualTo(expected.get(word).encode()));
    }

    @Test
    void profileWithLongContextsFitsInARecord() {
        List<String> sentences = new ArrayList<>(TestSentences.generateSentences(1, 2_000));
        IntStream.range(0, 600).forEach(i -> sentences.add("x".repeat(1_900) + i + "/VERB tea/NOUN"));

        Profile profile = new InMemoryLexicon(createConfig(Preset.DEFAULT, "en", 2))
                .addSentences(sentences)
                .buildProfiles()
                .get(createNoun("tea"));

        assertThat(profile.encode().length).isBetween(InputLimits.MAX_RECORD_BYTES / 4, InputLimits.MAX_RECORD_BYTES);
    }

    @Test
    void paperWeightIsPositivePmi() {
        assertThat(readSyntaxWeights(createConfig(Preset.PAPER, "en", 2), OBJECT_SENTENCES, "tea"))
                .isEqualTo(Map.of("drink", Math.round(128 * Math.log(4.0 * 12 / (5 * 5)))));
    }

    @Test
    void defaultWeightIsSmoothedShiftedAndDiscounted() {
        double smoothedTotal = Math.pow(5, 0.75) + Math.pow(7, 0.75);
        double pmi = Math.log(4 * smoothedTotal / (5 * Math.pow(5, 0.75)));
        long expected = Math.round(128 * Math.pow(pmi - 0.5, 0.75) * 4 / 4.4 * 5 / 9);
        assertThat(readSyntaxWeights(createConfig(Preset.DEFAULT, "en", 2), OBJECT_SENTENCES, "tea"))
                .isEqualTo(Map.of("drink", expected));
    }

    @Test
    void paperPresetDropsSingletonPairsAndRareContexts() {
        List<String> sentences = new ArrayList<>(OBJECT_SENTENCES);
        sentences.addAll(repeatSentence(2, "brew/VERB/0/root tea/NOUN/1/obj"));
        sentences.addAll(repeatSentence(1, "pour/VERB/0/root tea/NOUN/1/obj"));
        sentences.addAll(repeatSentence(3, "pour/VERB"));
        assertThat(readSyntaxWeights(createConfig(Preset.PAPER, "en", 3), sentences, "tea"))
                .containsOnlyKeys("drink");
    }

    @Test
    void termNeedsTwiceTheThresholdAndCohesion() {
        assertThat(findEntries(5, repeatSentence(10, "carbon/NOUN tax/NOUN"))).contains("carbon tax");
        assertThat(findEntries(5, repeatSentence(9, "carbon/NOUN tax/NOUN")))
                .contains("tax")
                .doesNotContain("carbon tax");

        List<String> frequentParts = new ArrayList<>(repeatSentence(10, "carbon/NOUN tax/NOUN"));
        frequentParts.addAll(repeatSentence(100, "tax/NOUN and/CCONJ carbon/NOUN"));
        assertThat(findEntries(5, frequentParts)).contains("tax").doesNotContain("carbon tax");
    }

    @Test
    void hyphenFragmentAndNonLetterLemmaAreRejected() {
        assertThat(findEntries(5, repeatSentence(10, "non/ADJ -/PUNCT profit/NOUN 5g/NOUN")))
                .contains("non-profit")
                .doesNotContain("non", "5g");
    }
}
