package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.ControlMessage.RankRequest;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;
import org.lexstream.replica.ReplicaStore.Write;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** Tasks wait for their replica instead of working from rows that it does not hold yet. */
class ReplicaLagTest {
    private final SyntheticCorpus corpus = new SyntheticCorpus(3);

    @Test
    void refreshAndLiveRankingResumeWhenTheReplicaDoes(@TempDir Path directory) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper", "refresh.share=1000")) {
            harness.send(Topic.SENTENCES, "old", SyntheticCorpus.createDocument(corpus.generateSentences(600)));
            harness.setReplicaPaused(true);
            harness.requestRefresh();
            harness.runFor(Duration.ofSeconds(5));
            assertThat(harness.readRecords(Topic.NEIGHBORS)).isEmpty();
            harness.setReplicaPaused(false);
            harness.runFor(Duration.ofSeconds(5));
            assertThat(harness.readRecords(Topic.NEIGHBORS)).hasSizeGreaterThan(50);

            harness.setReplicaPaused(true);
            harness.send(
                    Topic.SENTENCES, "new", SyntheticCorpus.createDocument(corpus.generateSentencesWith("blorp", 20)));
            harness.runFor(Duration.ofSeconds(2));
            assertThat(harness.readRecords(Topic.NEIGHBORS)).isEmpty();
            harness.setReplicaPaused(false);
            harness.runFor(Duration.ofSeconds(1));
            assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                    .anyMatch(record -> record.key.equals("blorp|NOUN"));
        }
    }

    /** An instance that runs no ranking task can hold the final lists before the profiles that they come from. */
    @Test
    void aliasPhaseWaitsForTheRowsOfAllEarlierPhases(@TempDir Path directory) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper")) {
            Watermark aliases = RefreshPhase.ALIASES.getWatermark();
            setWatermark(harness, RefreshPhase.FINAL_LISTS.getWatermark(), 1);
            sendMessage(harness, Topic.BY_ALIAS, new ControlMessage.StartRefresh(1, false, false));
            harness.runFor(Duration.ofSeconds(1));
            assertThat(harness.getViews().hasReached(aliases, 1)).isFalse();

            RefreshPhase.ALIASES.getPrerequisites().forEach(watermark -> setWatermark(harness, watermark, 1));
            harness.runFor(Duration.ofSeconds(1));
            assertThat(harness.getViews().hasReached(aliases, 1)).isTrue();
        }
    }

    /** Rewinds the views, which is what a task sees after it moves to an instance whose replica lags. */
    @Test
    void liveRankingWaitsForTheDecisionsThatTheTaskHasApplied(@TempDir Path directory) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper", "refresh.share=1000")) {
            harness.send(Topic.SENTENCES, "old", SyntheticCorpus.createDocument(corpus.generateSentences(600)));
            harness.runRefresh();
            Decision block = Decisions.validate(Decisions.of(Action.BLOCK, "nounaa", null, Pos.NOUN));
            Stream.of(Decisions.validate(Decisions.of(Action.BLOCK, "nounab", null, Pos.NOUN)), block)
                    .forEach(decision -> harness.send(Topic.CURATION, Decisions.createKey(decision), decision));
            harness.runFor(Duration.ofSeconds(1));
            assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                    .anyMatch(record -> record.key.equals("nounaa|NOUN") && record.value == null);

            harness.getViews().apply(List.of(Write.of(Tables.DECISIONS, Decisions.createKey(block), null)));
            setWatermark(harness, Watermark.LIVE_REFERENCES, 0);
            setWatermark(harness, Watermark.LIVE_REFERENCES, 1);
            long[] wordIds = {EntryMapper.toWord("nounaa", Pos.NOUN).computeId()};
            sendMessage(harness, Topic.BY_ENTRY, new RankRequest(RankRequest.Cause.NEW_NEIGHBOR, 0, 0, wordIds));
            harness.runFor(Duration.ofSeconds(1));
            assertThat(harness.readRecords(Topic.NEIGHBORS)).isEmpty();

            harness.getViews().apply(List.of(Write.of(Tables.DECISIONS, Decisions.createKey(block), block)));
            setWatermark(harness, Watermark.LIVE_REFERENCES, 2);
            harness.send(
                    Topic.SENTENCES, "new", SyntheticCorpus.createDocument(corpus.generateSentencesWith("blorp", 20)));
            harness.runFor(Duration.ofSeconds(2));
            assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                    .map(record -> record.key)
                    .contains("blorp|NOUN")
                    .doesNotContain("nounaa|NOUN");
        }
    }

    private static void setWatermark(TopologyTestHarness harness, Watermark watermark, long value) {
        harness.getViews().apply(List.of(Write.of(Tables.WATERMARKS, watermark.toKey(0), value)));
    }

    private static void sendMessage(TopologyTestHarness harness, Topic topic, ControlMessage message) {
        harness.replayRecord(topic, new TestRecord<>(null, null, message.toHeaders()));
    }
}
