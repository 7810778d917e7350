package org.lexstream.topology.entries;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class JointRankingTopologyTest {
    private static final Duration LIVE_TIME = Duration.ofSeconds(2);

    @TempDir
    Path directory;

    private static void ingestCorpus(TopologyTestHarness harness) {
        harness.send(
                Topic.SENTENCES, "news", SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(900)));
        harness.runRefresh();
    }

    private static void sendDefinition(TopologyTestHarness harness, String lemma, String gloss, String... synonyms) {
        harness.send(
                Topic.DEFINITIONS,
                lemma,
                new Definition(lemma, Pos.NOUN, gloss, List.of(synonyms), List.of(), List.of(), List.of(), 1));
    }

    /** Defines the first four nouns of each topic, alike across the topics and differently within one. */
    private static void sendDefinitions(TopologyTestHarness harness) {
        List<String> glosses = List.of("un impôt", "un oiseau", "une guerre", "une maladie");
        for (char topic = 'a'; topic <= 'f'; topic++) {
            for (int i = 0; i < glosses.size(); i++) {
                sendDefinition(harness, "noun" + topic + (char) ('a' + i), glosses.get(i));
            }
        }
    }

    private static List<String> readList(TopologyTestHarness harness, String lemma) {
        return harness.getLexicon().findNeighborLemmas(new Word(lemma, WordClass.NOUN));
    }

    private TopologyTestHarness createHarness(String name, String... settings) {
        return new TopologyTestHarness(
                directory.resolve(name),
                Stream.concat(Stream.of("language=fr"), Stream.of(settings)).toArray(String[]::new));
    }

    @Test
    void definitionsRerankDefinedEntriesLiveAndLeaveTheOthers() {
        try (TopologyTestHarness harness = createHarness("live")) {
            ingestCorpus(harness);
            List<String> defined = readList(harness, "nounaa");
            List<String> undefined = readList(harness, "nounae");
            long refreshCount = harness.getRefreshStatus().refreshCount();
            sendDefinitions(harness);
            harness.runFor(LIVE_TIME);

            assertThat(harness.getRefreshStatus().refreshCount()).isEqualTo(refreshCount);
            assertThat(readList(harness, "nounaa").indexOf("nounba")).isLessThan(defined.indexOf("nounba"));
            assertThat(readList(harness, "nounae")).isEqualTo(undefined);
            PairExplainer.Explanation explanation = new PairExplainer(
                            harness.getLexicon(), harness.getViews().getConcepts()::getSpace)
                    .explain("nounaa", "nounba", WordClass.NOUN);
            assertThat(explanation.dictionary().sharedWords()).containsExactly("impôt");

            harness.changeSetting("ranking.dictionary", "false");
            harness.runRefresh();
            assertThat(readList(harness, "nounaa")).isEqualTo(defined);
        }
    }

    @Test
    void listedSynonymLeadsBothListsUntilItsDefinitionIsDeleted() {
        try (TopologyTestHarness harness = createHarness("synonym")) {
            ingestCorpus(harness);
            List<String> before = readList(harness, "nounfb");
            sendDefinition(harness, "nounaa", "un impôt", "nounfb");
            harness.runFor(LIVE_TIME);
            assertThat(readList(harness, "nounaa")).startsWith("nounfb");
            assertThat(readList(harness, "nounfb")).startsWith("nounaa");

            harness.send(Topic.DEFINITIONS, "nounaa", null);
            harness.runFor(LIVE_TIME);
            assertThat(readList(harness, "nounfb")).isEqualTo(before);
        }
    }

    @Test
    void listsDoNotDependOnTheHistoryOfTheDefinitions() {
        try (TopologyTestHarness updated = createHarness("updated");
                TopologyTestHarness clean = createHarness("clean")) {
            sendDefinition(updated, "nounaa", "un bateau", "nouncc");
            ingestCorpus(updated);
            sendDefinitions(updated);
            updated.runRefresh();
            sendDefinitions(clean);
            ingestCorpus(clean);
            assertThat(updated.exportEntries()).isEqualTo(clean.exportEntries());
        }
    }
}
