package org.lexstream.distributional.contexts;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.distributional.counting.CountingConfig;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.Preset;
import org.lexstream.text.Word;

class ContextExtractorTest {
    private static final String TAX_SENTENCE =
            "the/DET/2/det senate/NOUN/3/nsubj raised=raise/VERB/0/root new/ADJ/5/amod taxes=tax/NOUN/3/obj ./PUNCT/3/punct";

    /** Returns the contexts of each word in {@code sentence}, as {@code kind lemma}. */
    private static Map<String, List<String>> extractContexts(Preset preset, String language, String sentence) {
        CountingConfig config =
                InMemoryLexicon.createConfig(preset, language, 1).counting();
        Vocabulary vocabulary = new Vocabulary();
        TokenBuffer tokens = new TokenBuffer(vocabulary, config.language(), config.lemmaRepairer());
        tokens.addSentences(TestSentences.parseBlock(List.of(sentence)), IntList.of(0));
        ContextExtractor extractor = new ContextExtractor(tokens, vocabulary, config.contexts());
        OccurrenceFinder finder = new OccurrenceFinder(tokens, config.contexts(), config.language());
        Map<String, List<String>> contexts = new HashMap<>();
        finder.findOccurrences(0, (wordId, span) -> {
            Word word = finder.buildWord(span);
            assertThat(wordId).isEqualTo(word.computeId());
            List<String> names = contexts.computeIfAbsent(word.lemma(), _ -> new ArrayList<>());
            extractor.extract(
                    span,
                    1,
                    (context, _) -> names.add(vocabulary.getLabel(Vocabulary.getKind(context)) + " "
                            + vocabulary.getLemmas().getText(Vocabulary.getLemma(context))));
        });
        return contexts;
    }

    @Test
    void defaultPresetExtractsThreeChannels() {
        assertThat(extractContexts(Preset.DEFAULT, "en", TAX_SENTENCE).get("senate"))
                .containsExactlyInAnyOrder(
                        "f: senate",
                        "s:nsubj< raise",
                        "s:det> the",
                        "p:-1 the",
                        "p:+1 raise",
                        "p:+2 new",
                        "b:near raise",
                        "b:near new");
    }

    @Test
    void termHasOnlyTheDependenciesThatCrossItsBoundary() {
        assertThat(extractContexts(Preset.DEFAULT, "en", TAX_SENTENCE).get("new tax"))
                .filteredOn(context -> context.startsWith("s:") || context.startsWith("m:"))
                .containsExactlyInAnyOrder("m:first new", "m:last tax", "s:obj< raise");
    }

    @Test
    void paperPresetsExtractOneChannelAndNoTerms() {
        Map<String, List<String>> syntactic = extractContexts(Preset.PAPER, "en", TAX_SENTENCE);
        assertThat(syntactic).containsOnlyKeys("senate", "raise", "new", "tax");
        assertThat(syntactic.get("raise")).containsExactlyInAnyOrder("f: raise", "s:nsubj> senate", "s:obj> tax");
        assertThat(extractContexts(Preset.PAPER_WINDOW, "en", TAX_SENTENCE).get("raise"))
                .containsExactlyInAnyOrder("f: raise", "b:near senate", "b:near new");
    }

    @ParameterizedTest
    @CsvSource({
        "tax/NOUN/0/root on/ADP/3/case oil/NOUN/1/nmod, tax/NOUN/0/root on/ADP/1/prep oil/NOUN/2/pobj, s:prep_on> oil",
        "tax/NOUN/3/nsubj is=be/AUX/3/cop high/ADJ/0/root, tax/NOUN/2/nsubj is=be/AUX/0/root high/ADJ/2/acomp, s:nsubj< high",
        "tax/NOUN/2/nsubj:pass raise/VERB/0/root, tax/NOUN/2/nsubjpass raise/VERB/0/root, s:obj< raise",
        "fee/NOUN/0/root levy/NOUN/1/conj tax/NOUN/1/conj, fee/NOUN/0/root levy/NOUN/1/conj tax/NOUN/2/conj, s:conj fee"
    })
    void universalAndLegacyTreesGiveEqualContexts(String universal, String legacy, String expectedContext) {
        Map<String, List<String>> contexts = extractContexts(Preset.PAPER, "en", universal);
        assertThat(contexts.get("tax")).containsExactly("f: tax", expectedContext);
        assertThat(extractContexts(Preset.PAPER, "en", legacy)).isEqualTo(contexts);
    }

    @Test
    void cyclicTreeIsNormalized() {
        assertThat(extractContexts(Preset.PAPER, "en", "fee/NOUN/2/conj tax/NOUN/1/conj"))
                .containsOnlyKeys("fee", "tax");
    }

    @Test
    void termsLemmatizeOnlyTheirInflectingTokens() {
        assertThat(extractContexts(Preset.DEFAULT, "en", "sales=sale/NOUN taxes=tax/NOUN"))
                .containsKey("sales tax");
        assertThat(extractContexts(Preset.DEFAULT, "fr", "pouvoirs=pouvoir/NOUN d'=de/ADP achat/NOUN"))
                .containsKey("pouvoir d'achat");
        assertThat(extractContexts(Preset.DEFAULT, "fr", "services=service/NOUN publics=public/ADJ"))
                .containsKey("service public");
        assertThat(extractContexts(Preset.DEFAULT, "en", "service/NOUN public/ADJ"))
                .containsOnlyKeys("service", "public");
    }

    @Test
    void nameIsAMaximalRunOfUpToFiveProperNouns() {
        assertThat(extractContexts(Preset.DEFAULT, "en", "New/PROPN York/PROPN Times/PROPN"))
                .containsOnlyKeys("new", "york", "times", "new york times");
        assertThat(extractContexts(Preset.DEFAULT, "en", "A/PROPN B/PROPN C/PROPN D/PROPN E/PROPN F/PROPN"))
                .hasSize(6);
    }

    @Test
    void hyphenatedWordIsRejoinedAndItsPartsAreMarked() {
        Map<String, List<String>> contexts =
                extractContexts(Preset.DEFAULT, "en", "non/ADJ -/PUNCT profits=profit/NOUN");
        assertThat(contexts).containsOnlyKeys("non", "profit", "non-profit");
        assertThat(contexts.get("non")).contains("m:piece non");
    }
}
