package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.FeedHealth;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CorpusSize;
import org.lexstream.protocol.IngestionStats;
import org.lexstream.protocol.RankingStats;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.testing.InMemoryReplica;

class LexiconStatusTest {
    private static final long ROUND = 3;

    private final InMemoryReplica replica = new InMemoryReplica();
    private final LexiconView view = new LexiconView(replica);

    private void putRefreshState(RefreshStatus.State state) {
        replica.put(
                Tables.REFRESH_STATUS,
                SingletonKey.KEY,
                new RefreshStatus(
                        ROUND, state, false, false, 0, -1, 0, -1, 0, 0, 0, 0, RefreshStatus.NO_DAY, 0, 0, 0, 0, 0));
    }

    private void putFeed(String url, int failureCount, Instant nextCheckTime) {
        replica.put(
                Tables.FEED_HEALTH, url, new FeedHealth(url, null, failureCount, "", 0L, Instant.EPOCH, nextCheckTime));
    }

    @Test
    void emptyReplicaIsIdle() {
        assertThat(LexiconStatus.of(view))
                .extracting(LexiconStatus::documents, LexiconStatus::refresh, LexiconStatus::lastRefresh)
                .containsExactly(0L, "idle", null);
    }

    @Test
    void documentCountsAndCorpusSizesAreSummed() {
        replica.put(Tables.MANIFEST, SingletonKey.KEY, Manifest.of(new Settings(Map.of("partitions", "2"))));
        for (int partition = 0; partition < 2; partition++) {
            replica.put(Tables.INGESTION_STATS, partition, new IngestionStats(1 + partition, 6, 60, 0, 60));
            replica.put(Tables.CORPUS_SIZES, partition, new CorpusSize(10, 100));
        }

        assertThat(LexiconStatus.of(view))
                .extracting(
                        LexiconStatus::documents,
                        LexiconStatus::receivedTokens,
                        LexiconStatus::sentences,
                        LexiconStatus::tokens)
                .containsExactly(3L, 120L, 20L, 200L);
    }

    @Test
    void refreshShowsEachPhaseUntilAllItsTasksHaveCompletedIt() {
        putRefreshState(RefreshStatus.State.COUNTING);
        assertThat(LexiconStatus.of(view).refresh()).isEqualTo("counting");

        putRefreshState(RefreshStatus.State.RANKING);
        for (RefreshPhase phase : RefreshPhase.values()) {
            for (Watermark.Key task : phase.getWatermark().listKeys(view.getPartitionCount())) {
                assertThat(LexiconStatus.of(view).refresh()).isEqualTo(phase.getDisplayName());
                replica.put(Tables.WATERMARKS, task, ROUND);
            }
        }
        assertThat(LexiconStatus.of(view).refresh())
                .isEqualTo(List.of(RefreshPhase.values()).getLast().getDisplayName());
    }

    @Test
    void exactLexiconHasNoQueuedEntries() {
        replica.put(Tables.RANKING_STATS, 0, new RankingStats(10, 0, 0, 4));
        putRefreshState(RefreshStatus.State.COUNTING);
        assertThat(LexiconStatus.of(view).queued()).isEqualTo(4);

        replica.put(
                Tables.REFRESH_STATUS,
                SingletonKey.KEY,
                new RefreshStatus(
                        ROUND,
                        RefreshStatus.State.IDLE,
                        true,
                        true,
                        0,
                        -1,
                        0,
                        -1,
                        0,
                        0,
                        0,
                        0,
                        RefreshStatus.NO_DAY,
                        0,
                        0,
                        0,
                        0,
                        0));
        assertThat(LexiconStatus.of(view).queued()).isZero();
    }

    @Test
    void feedStateDependsOnFailuresAndDelay() {
        Instant now = Instant.parse("2021-01-10T00:00:00Z");
        putFeed("https://example.org/a", 0, now.minus(Duration.ofMinutes(30)));
        putFeed("https://example.org/b", 2, now);
        putFeed("https://example.org/c", 2, now.minus(Duration.ofMinutes(31)));
        putFeed("https://example.org/expired", 0, now.minus(Duration.ofDays(7)));

        assertThat(FeedStatus.readAll(replica, now))
                .extracting(FeedStatus::state)
                .containsExactly("ok", "failing", "overdue");
    }
}
