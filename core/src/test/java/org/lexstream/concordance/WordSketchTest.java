package org.lexstream.concordance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.concordance.index.InMemoryIndexStorage;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class WordSketchTest {
    private static final String IMPOSE_ON_CHINA =
            "They/PRON/2/nsubj imposed=impose/VERB/0/root %s/NOUN/2/obj on/ADP/5/case China/PROPN/3/nmod %d/NUM/2/dep";

    private final InMemoryIndexStorage storage = new InMemoryIndexStorage();
    private final CorpusIndex index = new CorpusIndex(storage);

    private static WordSketch createSketch(IndexSnapshot snapshot, String noun) {
        return WordSketch.of(snapshot, TokenPattern.ofWord(new Word(noun, WordClass.NOUN)));
    }

    private static List<String> formatPhrases(IndexSnapshot snapshot, Stream<Collocation> collocations) {
        SentenceReader reader = snapshot.createSentenceReader();
        return collocations
                .map(found ->
                        found.formatPhrase(reader.findCollocate(found.getExample(), found.getRelation(), found.getKey())
                                        .orElseThrow())
                                + " " + found.getCount())
                .toList();
    }

    private List<String> findPhrases(String noun) {
        return index.runQuery(snapshot -> {
            WordSketch sketch = createSketch(snapshot, noun);
            return formatPhrases(snapshot, sketch.listRelations().stream().flatMap(sketch::rankCollocations));
        });
    }

    @Test
    void bothStylesOfTreeAndPassivesGiveTheSamePhrases() {
        storage.putRecord(
                "doc",
                null,
                null,
                List.of(
                        IMPOSE_ON_CHINA.formatted("tariffs=tariff", 1),
                        "Tariffs=tariff/NOUN/4/nsubjpass on/ADP/1/prep China/PROPN/2/pobj imposed=impose/VERB/0/ROOT",
                        "long/ADJ/3/amod -/PUNCT/3/punct term/NOUN/5/compound steep/ADJ/5/amod tariff/NOUN/0/root"));
        assertThat(findPhrases("tariff")).containsExactlyInAnyOrder("impose ___ 2", "___ on China 2", "steep ___ 1");
    }

    @Test
    void sentenceWithoutTreeGivesPhrasesByPosition() {
        storage.putRecord(
                "doc",
                null,
                null,
                List.of(
                        "They/PRON imposed=impose/VERB a/DET steep/ADJ tariff/NOUN on/ADP foreign/ADJ goods=good/NOUN",
                        "quotas=quota/NOUN and/CCONJ tariffs=tariff/NOUN ,/PUNCT however/ADV"));
        assertThat(findPhrases("tariff"))
                .containsExactlyInAnyOrder("impose ___ 1", "steep ___ 1", "___ on goods 1", "quotas and/or ___ 1");
    }

    @Test
    void lemmaWithTwoTagsIsOneCollocationAndKeepsItsCase() {
        storage.putRecord(
                "doc",
                null,
                null,
                List.of(
                        "on/ADP/0/root the/DET/4/det Chinese/ADJ/4/amod tariff/NOUN/1/dep",
                        "of/ADP/0/root the/DET/4/det Chinese/ADJ/4/amod tariff/NOUN/1/dep",
                        "a/DET/3/det Chinese/PROPN/3/compound tariff/NOUN/0/root"));

        assertThat(findPhrases("tariff")).containsExactly("Chinese ___ 3");
    }

    @Test
    void contractedPrepositionsAreOneRelationAndPhrasesKeepTheirArticles() {
        storage.setLanguage("fr");
        storage.putRecord(
                "doc",
                null,
                null,
                List.of(
                        "grève/NOUN des/ADP cheminots/NOUN",
                        "grève/NOUN de/ADP l'/DET usine/NOUN",
                        "fin/NOUN de/ADP la/DET grève/NOUN ne/ADV"));

        List<String> relations = index.runQuery(snapshot -> createSketch(snapshot, "grève").listRelations().stream()
                .map(Relation::getName)
                .toList());

        assertThat(relations).containsExactly("prep-de", "prep-de-of");
        assertThat(findPhrases("grève"))
                .containsExactlyInAnyOrder("___ des cheminots 1", "___ de l'usine 1", "fin de ___ 1");
    }

    @Test
    void lazyRankingMatchesLogDiceOfNaiveCounts() {
        List<String> sentences = TestSentences.generateSentences(1, 3_000).stream()
                .map(sentence -> sentence.replaceAll(" \\d+/NUM.*", ""))
                .distinct()
                .toList();
        storage.putRecord("doc", null, null, sentences);
        storage.putRecord("withdrawn", null, null, TestSentences.generateSentences(2, 300));
        index.applyAllChanges();
        storage.deleteRecord("withdrawn");
        ToLongFunction<String> countTokens = token -> sentences.stream()
                .flatMap(sentence -> Stream.of(sentence.split(" ")))
                .filter(each -> each.startsWith(token))
                .count();
        List<Double> expected = IntStream.range(0, 10)
                .mapToObj(number -> "verba" + (char) ('a' + number))
                .flatMap(verb -> {
                    long count = sentences.stream()
                            .filter(sentence -> sentence.contains(verb) && sentence.contains("nounab/NOUN/2/obj"))
                            .count();
                    double dice = 2.0 * count / (countTokens.applyAsLong("nounab") + countTokens.applyAsLong(verb));
                    return count < 2 ? Stream.of() : Stream.of(14 + Math.log(dice) / Math.log(2));
                })
                .sorted(Comparator.reverseOrder())
                .toList();
        List<Double> actual = index.runQuery(snapshot -> {
            WordSketch sketch = createSketch(snapshot, "nounab");
            return sketch.rankCollocations(Relation.of(Relation.Role.OBJECT_OF))
                    .map(sketch::computeLogDice)
                    .toList();
        });
        assertThat(actual)
                .hasSizeGreaterThan(5)
                .zipSatisfy(expected, (score, other) -> assertThat(score).isCloseTo(other, within(1e-9)));
    }

    @Test
    void comparisonSeparatesSharedAndDistinctiveCollocations() {
        storage.putRecord(
                "doc",
                null,
                null,
                List.of(
                        IMPOSE_ON_CHINA.formatted("tariff", 1),
                        "impose/VERB/0/root economic/ADJ/3/amod sanction/NOUN/1/obj"));
        List<List<String>> lists = index.runQuery(snapshot -> {
            WordSketch tariff = createSketch(snapshot, "tariff");
            WordSketch sanction = createSketch(snapshot, "sanction");
            return Stream.of(
                            new SketchComparison(tariff, sanction).rankShared(),
                            new SketchComparison(tariff, sanction).rankDistinctive(),
                            new SketchComparison(sanction, tariff).rankDistinctive())
                    .map(collocations -> formatPhrases(snapshot, collocations))
                    .toList();
        });
        assertThat(lists)
                .containsExactly(List.of("impose ___ 1"), List.of("___ on China 1"), List.of("economic ___ 1"));
    }

    @Test
    void examplesAreWholeProseOfReadableLengthFromDifferentDocuments() {
        String clause = "officials/NOUN raised/VERB the/DET tariff/NOUN";
        IntFunction<String> createSentence =
                adverbCount -> "The/DET " + clause + " again/ADV".repeat(adverbCount) + " ./PUNCT";
        storage.putRecord("long", null, null, List.of(createSentence.apply(40)));
        storage.putRecord("fragment", null, null, List.of(clause + " again/ADV".repeat(8)));
        storage.putRecord("good", null, null, List.of(createSentence.apply(8)));
        storage.putRecord("good#2", null, null, List.of(createSentence.apply(9)));
        storage.putRecord("other", null, null, List.of(createSentence.apply(10)));
        UnaryOperator<String> documentIds = key -> key.replace("#2", "");
        List<String> documents = index.runQuery(snapshot -> {
            WordSketch sketch = createSketch(snapshot, "tariff");
            return ExampleSelector.selectExamples(sketch, sketch.getOccurrences(), documentIds, 10).stream()
                    .map(example -> documentIds.apply(example.getRecord().key()))
                    .toList();
        });
        assertThat(documents.subList(0, 2)).containsExactlyInAnyOrder("good", "other");
        assertThat(documents.subList(2, documents.size())).containsExactly("long", "fragment", "good");
    }
}
