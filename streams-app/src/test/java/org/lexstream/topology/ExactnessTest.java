package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;
import org.lexstream.testing.CorpusQueryResults;
import org.lexstream.testing.NaiveDefaultOracle;
import org.lexstream.testing.NaiveJointReranker;
import org.lexstream.testing.NaivePaperOracle;
import org.lexstream.testing.RandomUpdateStream;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** Exactness on one partition. PartitionCountIT checks it on a broker, for up to five. */
class ExactnessTest {
    @TempDir
    Path directory;

    /** Sends a stream with live work and full refreshes in between. */
    private static void sendUpdates(RandomUpdateStream stream, long seed, TopologyTestHarness harness) {
        Random random = new Random(seed);
        for (RandomUpdateStream.Update step : stream.getUpdates()) {
            harness.send(Topic.SENTENCES, step.key(), step.toDocument());
            if (random.nextInt(60) == 0) {
                harness.runRefresh();
            } else if (random.nextInt(10) == 0) {
                harness.runFor(Duration.ofMillis(150));
                harness.getLexicon().getReplica().getCorpusIndex().applyAllChanges();
            }
        }
        harness.runRefresh();
    }

    @ParameterizedTest
    @CsvSource({"1, paper, 250, 120", "2, paper, 8, 240", "3, paper-window, 250, 120", "4, paper-window, 8, 240"})
    void randomUpdatesMatchThePaperOracle(long seed, String preset, int reservoir, int updateCount) {
        String[] settings = {"preset=" + preset, "reservoir=" + reservoir};
        RandomUpdateStream stream = new RandomUpdateStream(seed, updateCount);
        List<String> expected = new NaivePaperOracle(
                        stream.getActiveSentences(), TopologyTestHarness.parseSettings(settings))
                .formatLines();
        assertThat(expected).anyMatch(line -> line.endsWith("demoted")).hasSizeGreaterThan(1_000);
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, settings)) {
            sendUpdates(stream, seed, harness);
            assertThat(NaivePaperOracle.formatLines(harness.getLexicon())).isEqualTo(expected);
        }
    }

    @Test
    void randomUpdatesMatchTheDefaultOracle() {
        RandomUpdateStream stream = new RandomUpdateStream(8, 150);
        String[] settings = {"threshold=4", "reservoir=12"};
        NaiveDefaultOracle oracle =
                new NaiveDefaultOracle(stream.getActiveSentences(), TopologyTestHarness.parseSettings(settings));
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, settings)) {
            NaiveJointReranker.createDefinitions()
                    .forEach((id, definition) -> harness.send(Topic.DEFINITIONS, id, definition));
            sendUpdates(stream, 8, harness);
            List<String> expected =
                    oracle.formatLines(harness.getViews().getConcepts().getSpace());
            assertThat(expected)
                    .anyMatch(line -> line.matches("[a-z]+ [a-z]+\\|.*"))
                    .hasSizeGreaterThan(1_000);
            assertThat(NaivePaperOracle.formatLines(harness.getLexicon())).containsExactlyElementsOf(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 6})
    void randomUpdatesMatchNewLexiconOfActiveDocuments(long seed) {
        RandomUpdateStream stream = new RandomUpdateStream(seed, 120);
        try (TopologyTestHarness updated = new TopologyTestHarness(directory.resolve("updated"), "reservoir=12");
                TopologyTestHarness clean = new TopologyTestHarness(directory.resolve("clean"), "reservoir=12")) {
            sendUpdates(stream, seed, updated);
            stream.getActiveRecords()
                    .forEach((key, sentences) ->
                            clean.send(Topic.SENTENCES, key, SyntheticCorpus.createDocument(sentences)));
            clean.runRefresh();
            assertThat(clean.getStatus().entries()).isGreaterThan(50);
            assertThat(updated.exportEntries()).isEqualTo(clean.exportEntries());
            assertThat(CorpusQueryResults.format(updated.getLexicon()))
                    .contains("verbaa ___")
                    .isEqualTo(CorpusQueryResults.format(clean.getLexicon()));
            assertThat(updated.getStatus().tokens()).isEqualTo(clean.getStatus().tokens());
            assertThat(updated.getStatus().documents())
                    .isEqualTo(stream.getActiveRecords().keySet().stream()
                            .map(Keys::document)
                            .distinct()
                            .count());
        }
    }

    @Test
    void changedThresholdMatchesThePaperOracle() {
        RandomUpdateStream stream = new RandomUpdateStream(7, 90);
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper", "threshold=30")) {
            sendUpdates(stream, 7, harness);
            for (String threshold : List.of("4", "20")) {
                harness.changeSetting("threshold", threshold);
                harness.runRefresh();
                NaivePaperOracle batch = new NaivePaperOracle(
                        stream.getActiveSentences(),
                        TopologyTestHarness.parseSettings("preset=paper", "threshold=" + threshold));
                assertThat(NaivePaperOracle.formatLines(harness.getLexicon())).isEqualTo(batch.formatLines());
            }
        }
    }
}
