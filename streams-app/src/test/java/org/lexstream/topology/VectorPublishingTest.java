package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Origin;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Rejection;
import org.lexstream.avro.Relation;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.SenseMapper;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Definitions through the topology. The lexicon is French, so that it needs no WordNet. */
class VectorPublishingTest {
    private static final Duration MOMENT = Duration.ofMillis(500);
    private static final ConceptInventory FRENCH = ConceptInventory.loadBuiltIn("fr");

    @TempDir
    Path directory;

    private TopologyTestHarness harness;

    @BeforeEach
    void open() {
        harness = new TopologyTestHarness(directory.resolve("live"), "language=fr");
    }

    @AfterEach
    void close() {
        harness.close();
    }

    private static Definition noun(String lemma, String gloss, String... antonyms) {
        return new Definition(lemma, Pos.NOUN, gloss, List.of(), List.of(antonyms), List.of(), List.of(), 1);
    }

    private static void addNews(TopologyTestHarness harness) {
        harness.send(
                Topic.SENTENCES, "news", SyntheticCorpus.createDocument(new SyntheticCorpus(4).generateSentences(400)));
    }

    /** The records that a definition, or its withdrawal, puts on the vectors topic within a moment. */
    private Map<String, WordVector> define(String id, Definition definition) {
        harness.send(Topic.DEFINITIONS, id, definition);
        harness.runFor(MOMENT);
        Map<String, WordVector> emitted = new TreeMap<>();
        harness.readRecords(Topic.VECTORS, WordVector.class).forEach(record -> emitted.put(record.key, record.value));
        return emitted;
    }

    private static String main(WordVector record) {
        return FRENCH.hierarchy()
                .getId(SenseMapper.toConceptVector(record)
                        .streamConceptsByWeight()
                        .findFirst()
                        .orElseThrow());
    }

    private static String word2vec(TopologyTestHarness harness) throws IOException {
        StringWriter text = new StringWriter();
        new LexiconExporter(harness.getLexicon()).write(ExportFormat.WORD2VEC, text);
        return text.toString();
    }

    @Test
    void definitionRepublishesOnlyDependentVectors() {
        define("1", noun("zorg", "Un poisson."));
        define("2", noun("zorgaille", "Des zorgs."));
        define("3", noun("plif", "Un arbre."));

        Map<String, WordVector> emitted = define("1", noun("zorg", "Un oiseau."));

        assertThat(emitted).containsOnlyKeys("zorg|NOUN", "zorgaille|NOUN");
        assertThat(emitted.values())
                .allMatch(record -> main(record).equals("BIRD")
                        && record.getOrigin() == Origin.DICTIONARY
                        && record.getVersion() == 2
                        && record.getInventory().equals(FRENCH.version()));
        harness.runRefresh();
        assertThat(harness.readRecords(Topic.VECTORS)).isEmpty();
    }

    @Test
    void withdrawnWordGetsATombstoneAndItsVersionKeepsIncreasing() {
        define("1", noun("zorg", "Un poisson."));

        assertThat(define("1", null)).hasSize(1).containsEntry("zorg|NOUN", null);
        assertThat(define("1", noun("zorg", "Un poisson.")).get("zorg|NOUN").getVersion())
                .isEqualTo(2);
    }

    @Test
    void definitionWithEmptyLemmaIsRejected() {
        assertThat(define("1", noun(" ", "Un poisson."))).isEmpty();
        assertThat(harness.readRecords(Topic.REJECTED, Rejection.class))
                .singleElement()
                .matches(record -> record.value.getReason().contains("lemma is empty"));
    }

    @Test
    void definitionUpdatesDerivedVectorsAndLabelsOfNeighbors() {
        addNews(harness);
        harness.runRefresh();
        harness.readRecords(Topic.NEIGHBORS);
        Word entry = new Word("nounaa", WordClass.NOUN);
        String neighbor = harness.getLexicon()
                .findEntry(entry)
                .orElseThrow()
                .getNeighbors()
                .get(0)
                .getLemma();

        Map<String, WordVector> emitted = define("1", noun(neighbor, "La guerre.", entry.lemma()));

        assertThat(emitted.get("nounaa|NOUN"))
                .returns(Origin.NEIGHBORS, WordVector::getOrigin)
                .returns("WAR", VectorPublishingTest::main);
        assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                .allMatch(record ->
                        record.value.getNeighbors().stream().anyMatch(other -> other.getRelation() == Relation.ANTONYM))
                .extracting(record -> record.key)
                .containsExactlyInAnyOrder("nounaa|NOUN", neighbor + "|NOUN");
    }

    @Test
    void vectorsAfterFullRefreshDependOnlyOnActiveInput() throws IOException {
        define("2", noun("nounab", "Un arbre."));
        define("9", noun("plif", "Un arbre."));
        harness.send(
                Topic.SENTENCES, "gone", SyntheticCorpus.createDocument(new SyntheticCorpus(5).generateSentences(300)));
        addNews(harness);
        harness.runRefresh();
        define("2", noun("nounba", "Sans zorg.", "nounbb"));
        define("1", noun("zorg", "Le courage."));
        define("9", null);
        harness.send(Topic.SENTENCES, "gone", null);
        harness.changeSetting("concepts.antonymy", "false");
        harness.runRefresh();
        String withoutAntonymy = word2vec(harness);
        harness.changeSetting("concepts.antonymy", "true");
        harness.runRefresh();

        try (TopologyTestHarness clean = new TopologyTestHarness(directory.resolve("clean"), "language=fr")) {
            clean.send(Topic.DEFINITIONS, "1", noun("zorg", "Le courage."));
            clean.send(Topic.DEFINITIONS, "2", noun("nounba", "Sans zorg.", "nounbb"));
            addNews(clean);
            clean.runRefresh();

            assertThat(harness.exportEntries()).isEqualTo(clean.exportEntries());
            assertThat(word2vec(harness)).isEqualTo(word2vec(clean)).isNotEqualTo(withoutAntonymy);
            List<String> rows = word2vec(clean).lines().toList();
            assertThat(rows.get(0)).isEqualTo((rows.size() - 1) + " " + FRENCH.getDimensionCount());
            assertThat(rows).anyMatch(row -> row.startsWith("zorg|NOUN ")).hasSizeGreaterThan(5);
        }
    }
}
