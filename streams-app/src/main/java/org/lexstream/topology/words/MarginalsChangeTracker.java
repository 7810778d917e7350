package org.lexstream.topology.words;

import java.util.Optional;
import java.util.stream.IntStream;
import org.lexstream.config.Manifest;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.IngestionStats;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;

/**
 * Decides whether one task must run the {@link MarginalsPhase}, from what has changed since its last complete run
 * started: the rows or the settings. Its state is stored.
 */
final class MarginalsChangeTracker {
    /** Matches the digest of no settings. */
    private static final long NO_DIGEST = 0;

    /** The changes that one run covers. Those recorded during the run are left to the next. */
    record Changes(long aggregationCount, long removalCount) {
        /** Whether the run must delete the symbols of withdrawn text. */
        boolean hasRemovals() {
            return removalCount > 0;
        }
    }

    private final TaskContext task;
    private final StoredCounter aggregationCount;

    /** The number of aggregations with removals that no compaction has purged. */
    private final StoredCounter removalCount;

    /** The settings of the last run, or {@link #NO_DIGEST} if the task has worked under others since it started. */
    private final StoredCounter settingsDigest;

    MarginalsChangeTracker(TaskContext task) {
        this.task = task;
        aggregationCount = task.tables().openCounter("aggregations");
        removalCount = task.tables().openCounter("removals");
        settingsDigest = task.tables().openCounter("marginal-settings");
    }

    void recordAggregation(boolean hasRemovals) {
        aggregationCount.add(1);
        removalCount.add(hasRemovals ? 1 : 0);
    }

    /** Call it after each slice of work. Profiles built under other settings outlast a change back to the earlier ones. */
    void recordCurrentSettings() {
        if (computeSettingsDigest() != settingsDigest.get()) {
            settingsDigest.set(NO_DIGEST);
        }
    }

    /** Returns the changes that a run starting at this point covers, or empty if the phase can be skipped. */
    Optional<Changes> startRun() {
        long digest = computeSettingsDigest();
        long removalsToPurge = hasWithdrawnText() ? removalCount.get() : 0;
        if (aggregationCount.get() == 0 && removalsToPurge == 0 && digest == settingsDigest.get()) {
            return Optional.empty();
        }
        // An interrupted run has replaced some chunks, so it must be repeated whatever the settings are then.
        aggregationCount.add(1);
        settingsDigest.set(digest);
        return Optional.of(new Changes(aggregationCount.get(), removalsToPurge));
    }

    /** Clears {@code covered}, a result of {@link #startRun}. With {@code needsAnotherRun}, the next run is not skipped. */
    void finishRun(Changes covered, boolean needsAnotherRun) {
        removalCount.add(-covered.removalCount);
        aggregationCount.add((needsAnotherRun ? 1 : 0) - covered.aggregationCount);
    }

    private long computeSettingsDigest() {
        return Manifest.of(task.getSettings()).computeDigest();
    }

    /** Until a document loses text, the only removals are of sentences that another of their template has replaced. */
    private boolean hasWithdrawnText() {
        ReadOnlyTable<Integer, IngestionStats> table = task.views().getReader().getTable(Tables.INGESTION_STATS);
        return IntStream.range(0, task.partitionCount())
                .mapToObj(partition -> table.getOrDefault(partition, IngestionStats.ZERO))
                .anyMatch(stats -> stats.changes() > stats.tokens());
    }
}
