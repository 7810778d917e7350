package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The queries that combine a small corpus with WordNet: similarity, dictionary answers and embeddings. */
class WordComparerTest {
    @TempDir
    static Path directory;

    private static TopologyTestHarness harness;
    private static ConceptSpace space;

    private static TopologyTestHarness createLexicon(String name, boolean isReversed) {
        TopologyTestHarness lexicon = new TopologyTestHarness(directory.resolve(name));
        List<SyntheticCorpus.GeneratedSentence> sentences = new SyntheticCorpus(1).generateSentences(1_500);
        lexicon.send(
                Topic.SENTENCES, "news", SyntheticCorpus.createDocument(isReversed ? sentences.reversed() : sentences));
        lexicon.runRefresh();
        return lexicon;
    }

    @BeforeAll
    static void createSharedLexicon() {
        harness = createLexicon("shared", false);
        space = harness.getViews().getConcepts().getSpace();
    }

    @AfterAll
    static void closeSharedLexicon() {
        harness.close();
    }

    private static Float computeScore(String first, String second) {
        return new WordComparer(harness.getLexicon(), space)
                .compareWords(first, second, null)
                .score();
    }

    private static WordAnswer answerQuery(String text) {
        return new WordAnswerer(harness.getLexicon(), () -> space).answerQuery(text, null, 5);
    }

    private static String exportEmbeddings(TopologyTestHarness lexicon) throws IOException {
        StringWriter out = new StringWriter();
        new LexiconExporter(lexicon.getLexicon()).write(ExportFormat.EMBEDDINGS, out);
        return out.toString();
    }

    @Test
    void corpusScoresWordsOutsideTheDictionary() {
        assertThat(computeScore("nounaa", "nounabs")).isGreaterThan(computeScore("nounaa", "nounbb"));
    }

    @Test
    void dictionaryScoresWordsOutsideTheCorpus() {
        assertThat(computeScore("sofa", "couch")).isGreaterThan(computeScore("sofa", "stool"));
        assertThat(computeScore("sofa", "stool")).isGreaterThan(computeScore("sofa", "treaty"));
        assertThat(computeScore("wide", "broad")).isGreaterThan(computeScore("wide", "narrow"));
    }

    @Test
    void scoreIsSymmetricAndMissingOnlyForUnknownWords() {
        assertThat(computeScore("Geese", "swim")).isNotNull().isEqualTo(computeScore("swim", "goose"));
        assertThat(computeScore("sofa", "sofas")).isEqualTo(1);
        assertThat(computeScore("sofa", "qzxv")).isNull();
    }

    @Test
    void wordWithoutEntryGetsTheListOfTheDictionary() {
        WordAnswer answer = answerQuery("the sofas");
        assertThat(answer.entries()).isEmpty();
        assertThat(answer.dictionary().getFirst().neighbors())
                .anyMatch(neighbor ->
                        neighbor.lemma().equals("couch") && neighbor.relation().equals("SYNONYM"));
        assertThat(harness.getStatus().tokensNeeded())
                .isEqualTo(1_000_000 - harness.getStatus().tokens());
    }

    @Test
    void answerHasTheCasingOfNames() {
        InMemoryReplica replica = new InMemoryReplica();
        replica.putEntry(new Word("u.s.", WordClass.PROPN), 50, Map.of("U.S.", 50L), "white house", "unlisted");
        replica.putEntry(new Word("white house", WordClass.PROPN), 50, Map.of("White House", 45L, "WHITE HOUSE", 5L));
        assertThat(new WordAnswerer(new LexiconView(replica), () -> space)
                        .answerQuery("u.s.", null, 5)
                        .display())
                .isEqualTo(Map.of("u.s.|PROPN", "U.S.", "white house|PROPN", "White House"));
    }

    @Test
    void embeddingsGroupTopicsAndDoNotDependOnInputOrder() throws IOException {
        String text = exportEmbeddings(harness);
        Map<String, double[]> vectors = text.lines()
                .skip(1)
                .map(line -> line.split(" "))
                .collect(Collectors.toMap(
                        cells -> cells[0],
                        cells -> Stream.of(cells)
                                .skip(1)
                                .mapToDouble(Double::parseDouble)
                                .toArray()));
        double[] vector = vectors.get("nounaa|NOUN");
        assertThat(text).startsWith(harness.getStatus().entries() + " " + vector.length + "\n");
        assertThat(vectors.keySet().stream()
                        .filter(key -> !key.equals("nounaa|NOUN"))
                        .max(Comparator.comparingDouble(key -> IntStream.range(0, vector.length)
                                .mapToDouble(index -> vector[index] * vectors.get(key)[index])
                                .sum()))
                        .orElseThrow())
                .matches("nouna.\\|NOUN");
        try (TopologyTestHarness reversed = createLexicon("reversed", true)) {
            assertThat(exportEmbeddings(reversed)).isEqualTo(text);
        }
    }
}
