package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.DefinitionSource;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Sense;
import org.lexstream.avro.SenseExample;
import org.lexstream.avro.WordSenses;
import org.lexstream.codec.Decisions;
import org.lexstream.lexicon.query.Disambiguator;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.AmbiguousCorpus;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** Senses on one partition, from documents to the topic and the queries. */
class SensePublishingTest {
    private static final Map<String, List<SyntheticCorpus.GeneratedSentence>> DOCUMENTS =
            AmbiguousCorpus.generateDocuments(1, 70);

    @TempDir
    Path directory;

    private TopologyTestHarness harness;

    @BeforeEach
    void publishSenses() {
        harness = new TopologyTestHarness(directory.resolve("lexicon"));
        sendDocuments(DOCUMENTS);
        harness.runRefresh();
    }

    @AfterEach
    void closeHarness() {
        harness.close();
    }

    private void sendDocuments(Map<String, List<SyntheticCorpus.GeneratedSentence>> documents) {
        documents.forEach(
                (id, sentences) -> harness.send(Topic.SENTENCES, id, SyntheticCorpus.createDocument(sentences)));
    }

    /** Returns the last value of each key that the topic has had since it was last read; null for a tombstone. */
    private Map<String, WordSenses> readUpdates() {
        Map<String, WordSenses> updates = new TreeMap<>();
        harness.readRecords(Topic.SENSES, WordSenses.class).forEach(record -> updates.put(record.key, record.value));
        return updates;
    }

    private void sendUses(String noun, int topic, int documentCount) {
        SyntheticCorpus corpus = new SyntheticCorpus(noun.hashCode() + topic);
        for (int index = 0; index < documentCount; index++) {
            harness.send(
                    Topic.SENTENCES,
                    noun + topic + "-" + index,
                    SyntheticCorpus.createDocument(corpus.generateSentencesWith(noun, topic, 3)));
        }
    }

    /** The fifth letter of a generated noun names its topic. */
    private static char findMainTopic(List<String> nouns) {
        return nouns.stream()
                .limit(5)
                .collect(Collectors.groupingBy(noun -> noun.charAt(4), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    @Test
    void ambiguousWordGetsTwoSensesThatTagNewSentences() {
        Map<String, WordSenses> published = readUpdates();
        List<Sense> senses = published.get("zorb|NOUN").getSenses();
        assertThat(senses)
                .extracting(sense -> findMainTopic(sense.getNeighbors()))
                .containsExactly('a', 'd');
        assertThat(senses.getFirst().getShare()).isBetween(0.55f, 0.75f);
        assertThat(senses.getFirst().getShare() + senses.getLast().getShare()).isEqualTo(1f);
        assertThat(senses).allSatisfy(sense -> {
            assertThat(sense.getId())
                    .isEqualTo("zorb|NOUN#" + sense.getCollocates().getFirst());
            assertThat(sense.getLabel()).startsWith(sense.getCollocates().getFirst() + ", ");
            assertThat(sense.getDefinition()).isNull();
            assertThat(sense.getContinues()).isNull();
            assertThat(sense.getExamples())
                    .hasSize(3)
                    .allMatch(example -> example.getText()
                            .substring(example.getStart(), example.getEnd())
                            .matches("zorbs?"))
                    .extracting(SenseExample::getDocument)
                    .doesNotHaveDuplicates();
        });
        Disambiguator disambiguator = new Disambiguator(harness.getLexicon());
        assertThat(disambiguator
                        .disambiguate("zorb", "The adjectiveaa zorbs verbaa the nounab.", null)
                        .sense())
                .isEqualTo(senses.getFirst().getId());
        assertThat(disambiguator.disambiguate("Zorbs", "The adjectiveda zorb verbda the noundb.", null))
                .satisfies(result -> {
                    assertThat(result.sense()).isEqualTo(senses.getLast().getId());
                    assertThat(result.confidence()).isBetween(0.8, 1.0);
                });

        assertThat(disambiguator.disambiguate("zorb", "Nothing here.", null).reason())
                .isEqualTo("the sentence has no form of 'zorb'");
        assertThat(disambiguator.disambiguate("adverbaa", "It adverbaa.", null).reason())
                .contains("only single nouns, verbs and adjectives");
    }

    @Test
    void liveWorkPublishesOnlyWordsWhoseEvidenceMovedAndNamesPredecessors() {
        readUpdates();
        sendUses("blick", 1, 25);
        harness.runFor(Duration.ofSeconds(5));
        assertThat(readUpdates().get("blick|NOUN").getSenses())
                .extracting(Sense::getId)
                .containsExactly("blick|NOUN");
        assertThat(new Disambiguator(harness.getLexicon())
                        .disambiguate("blick", "A blick.", null)
                        .confidence())
                .isEqualTo(1);

        sendUses("blick", 4, 18);
        harness.runFor(Duration.ofSeconds(5));
        Map<String, WordSenses> updates = readUpdates();
        assertThat(updates.get("blick|NOUN").getSenses())
                .extracting(Sense::getContinues)
                .containsExactly("blick|NOUN", null);
        assertThat(updates).doesNotContainKeys("zorb|NOUN", "nounaa|NOUN");
        assertThat(harness.getRefreshStatus().refreshCount()).isEqualTo(1);

        harness.runRefresh();
        readUpdates();
        harness.changeSetting("threshold", "12");
        harness.runRefresh();
        assertThat(readUpdates()).as("the unchanged senses of a second refresh").doesNotContainKey("blick|NOUN");
    }

    @Test
    void withdrawnExamplesLeaveQueriesAtOnceAndTheTopicAtTheRefresh() {
        SenseExample example = readUpdates()
                .get("zorb|NOUN")
                .getSenses()
                .getFirst()
                .getExamples()
                .getFirst();
        SenseFinder finder = new SenseFinder(harness.getLexicon());
        assertThat(ResultJson.toJson(finder.findSenses("zorb", null, 5))).contains(example.getText());
        harness.send(Topic.SENTENCES, example.getDocument(), null);
        harness.runFor(Duration.ofMillis(200));
        assertThat(ResultJson.toJson(finder.findSenses("zorb", null, 5))).doesNotContain(example.getText());
        harness.runRefresh();
        assertThat(readUpdates().get("zorb|NOUN").toString()).doesNotContain(example.getText());

        DOCUMENTS.keySet().forEach(id -> harness.send(Topic.SENTENCES, id, null));
        harness.runRefresh();
        assertThat(readUpdates()).containsEntry("zorb|NOUN", null);
        assertThat(AmbiguousCorpus.exportSenses(harness.getLexicon().getReplica()))
                .isEmpty();
    }

    @Test
    void sensesMatchUserDefinitionsAndFollowBlocks() {
        Sense first = readUpdates().get("zorb|NOUN").getSenses().getFirst();
        Map.of("nounaa", "a river", "nounab", "a river", "nounac", "a stream")
                .forEach((lemma, gloss) -> define(lemma + "-1", lemma, gloss));
        Map.of("nounda", "a bank", "noundb", "a loan", "noundc", "a loan")
                .forEach((lemma, gloss) -> define(lemma + "-1", lemma, gloss));
        define("zorb-money", "zorb", "a loan from a bank");
        define("zorb-water", "zorb", "a river or stream");
        Decision block = Decisions.validate(
                Decisions.of(Action.BLOCK, first.getNeighbors().getLast(), null, Pos.NOUN));
        harness.send(Topic.CURATION, Decisions.createKey(block), block);
        harness.runFor(Duration.ofSeconds(5));
        List<Sense> senses = readUpdates().get("zorb|NOUN").getSenses();
        assertThat(senses)
                .extracting(sense -> sense.getDefinition().getId())
                .containsExactly("zorb-water", "zorb-money");
        assertThat(senses.getFirst().getDefinition().getSource()).isEqualTo(DefinitionSource.USER);
        assertThat(senses.getFirst().getConcepts()).isNotEmpty();
        assertThat(senses.getFirst().getContinues()).isEqualTo(first.getId());
        assertThat(senses.getFirst().getNeighbors())
                .doesNotContain(first.getNeighbors().getLast());
    }

    private void define(String id, String lemma, String gloss) {
        harness.send(
                Topic.DEFINITIONS,
                id,
                new Definition(lemma, Pos.NOUN, gloss, List.of(), List.of(), List.of(), List.of(), 1));
    }

    @Test
    void sensesAreIndependentOfOrderAndWithdrawals() {
        Map<String, List<SyntheticCorpus.GeneratedSentence>> added = AmbiguousCorpus.generateDocuments(2, 20);
        Map<String, List<SyntheticCorpus.GeneratedSentence>> active = new TreeMap<>(Comparator.reverseOrder());
        active.putAll(DOCUMENTS);
        active.putAll(added);
        sendDocuments(added);
        harness.runFor(Duration.ofSeconds(2));
        DOCUMENTS.keySet().stream().limit(20).forEach(id -> {
            harness.send(Topic.SENTENCES, id, null);
            active.remove(id);
        });
        harness.runRefresh();
        assertThat(AmbiguousCorpus.exportSenses(harness.getLexicon().getReplica()))
                .containsExactlyElementsOf(AmbiguousCorpus.exportExpectedSenses(active, directory.resolve("expected")));
    }
}
