package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

class SettingsChangeTest {
    private static final int MAX_STEPS = 1_000;

    @Test
    void settingThatChangesAndRevertsDuringARefreshLeavesNoEffect(@TempDir Path directory) {
        SyntheticCorpus corpus = new SyntheticCorpus(3);
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper", "threshold=11")) {
            harness.send(Topic.SENTENCES, "kept", SyntheticCorpus.createDocument(corpus.generateSentences(600)));
            harness.runRefresh();
            String expectedExport = harness.exportEntries();

            harness.send(Topic.SENTENCES, "withdrawn", SyntheticCorpus.createDocument(corpus.generateSentences(1)));
            harness.runFor(Duration.ofSeconds(1));
            harness.send(Topic.SENTENCES, "withdrawn", null);
            harness.requestRefresh();
            runUntilComplete(harness, RefreshPhase.MARGINALS, 2);
            harness.changeSetting("threshold", "30");
            runUntilComplete(harness, RefreshPhase.PROFILES, 2);
            harness.changeSetting("threshold", "11");
            harness.runFor(Duration.ofSeconds(10));

            assertThat(harness.getRefreshStatus().exact()).isTrue();
            assertThat(harness.exportEntries().lines())
                    .hasSameSizeAs(expectedExport.lines().toList())
                    .containsExactlyElementsOf(expectedExport.lines().toList());
        }
    }

    private static void runUntilComplete(TopologyTestHarness harness, RefreshPhase phase, long round) {
        for (int step = 0; !harness.getViews().hasReached(phase.getWatermark(), round); step++) {
            assertThat(step).as("steps until %s is complete", phase).isLessThan(MAX_STEPS);
            harness.advanceTime(Duration.ofMillis(50));
        }
    }
}
