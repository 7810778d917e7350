package org.lexstream.topology.words;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.ReservoirRebuilder;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.distributional.weighting.MarginalsAccumulator;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.ChunkId;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.replica.TemplateCopies;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.PhaseHandler;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.words.MarginalsChangeTracker.Changes;

/**
 * Compacts one task's rows, sums its share of the context marginals, and rebuilds from the replica's documents the reservoirs that
 * withdrawals have left incomplete. The partial sums are on the heap, so after a restart the phase starts again.
 * {@link MarginalsChangeTracker} decides whether it is skipped.
 */
final class MarginalsPhase implements PhaseHandler {
    /** What the running phase has computed so far. */
    private static final class PartialResult {
        final Changes changes;
        final MarginalsAccumulator marginals;
        final ReservoirRebuilder rebuilder;
        int nextBucket;

        @Nullable
        DocumentKey lastDocument;

        boolean scannedAllDocuments;

        PartialResult(Changes changes, MarginalsAccumulator marginals, ReservoirRebuilder rebuilder) {
            this.changes = changes;
            this.marginals = marginals;
            this.rebuilder = rebuilder;
        }
    }

    private final TaskContext task;
    private final CooccurrenceCounter counter;
    private final MarginalsChangeTracker changeTracker;
    private final StoredCounter inputAfterBarrier;
    private final TableWriter<ChunkId, byte[]> chunks;
    private final StoredCounter publishedChunkCount;

    private @Nullable PartialResult partial;

    MarginalsPhase(TaskContext task, CooccurrenceCounter counter, MarginalsChangeTracker changeTracker) {
        this.task = task;
        this.counter = counter;
        this.changeTracker = changeTracker;
        inputAfterBarrier = task.tables().openCounter("input-after-barrier");
        chunks = task.tables().openReplicaWriter(Tables.MARGINALS);
        publishedChunkCount = task.tables().openCounter("marginal-chunks");
    }

    /** The replica's documents are certain to match the counts only if no input came after the last barrier. */
    void setInputAfterBarrier(boolean hasInput) {
        inputAfterBarrier.set(hasInput ? 1 : 0);
    }

    @Override
    public OptionalLong runSlice(PhaseProgress progress, Deadline deadline) {
        if (partial == null) {
            Optional<Changes> changes = changeTracker.startRun();
            if (changes.isEmpty()) {
                return OptionalLong.empty();
            }
            partial = startRun(changes.get());
        }
        sumBuckets(partial, deadline);
        if (partial.nextBucket < counter.getBucketCount() || !rebuildReservoirs(partial, deadline)) {
            return OptionalLong.of(PhaseProgress.START);
        }
        counter.finishCompaction();
        // Reservoirs that were rebuilt while input arrived are unverified.
        changeTracker.finishRun(partial.changes, /* needsAnotherRun= */ inputAfterBarrier.get() != 0);
        deleteChunksFrom(partial.marginals.finish());
        task.tables().sendWatermark(Watermark.CHANGED_MARGINALS, progress.round());
        partial = null;
        return OptionalLong.empty();
    }

    private PartialResult startRun(Changes changes) {
        MarginalsAccumulator marginals = new MarginalsAccumulator(
                task.getSettings().getMethodConfig().weighting(),
                BufferLimits.getMaxBytesPerTask(task.partitionCount()),
                this::publishChunk);
        PartialResult result = new PartialResult(changes, marginals, counter.createReservoirRebuilder());
        counter.startCompaction(/* purgesRemovedText= */ changes.hasRemovals());
        return result;
    }

    private void sumBuckets(PartialResult result, Deadline deadline) {
        int threshold = task.getSettings().get(Settings.THRESHOLD);
        while (result.nextBucket < counter.getBucketCount() && deadline.hasTimeLeft()) {
            RowBucket bucket = counter.readAndCompactBucket(result.nextBucket++);
            result.marginals.addBucket(bucket);
            for (long wordId : bucket.getWordIds()) {
                if (counter.getFrequencies().getCount(wordId) >= threshold) {
                    result.rebuilder.addIfIncomplete(bucket, wordId);
                }
            }
        }
    }

    /** Returns whether no incomplete reservoir remains. */
    private boolean rebuildReservoirs(PartialResult result, Deadline deadline) {
        if (result.rebuilder.hasPendingWords() && !result.scannedAllDocuments) {
            result.scannedAllDocuments = true;
            task.views()
                    .getReader()
                    .getTable(Tables.DOCUMENTS)
                    .scan(KeyPrefix.all(), result.lastDocument, (key, document) -> {
                        result.rebuilder.scanDocument(
                                key.toReference(document),
                                TemplateCopies.removeFrom(
                                        document.block(), task.views().getReader()));
                        result.lastDocument = key;
                        result.scannedAllDocuments = deadline.hasTimeLeft();
                        return result.scannedAllDocuments;
                    });
        }
        while (result.scannedAllDocuments && result.rebuilder.hasPendingWords() && deadline.hasTimeLeft()) {
            counter.storeNextReservoir(result.rebuilder, inputAfterBarrier.get() != 0);
        }
        return !result.rebuilder.hasPendingWords();
    }

    private void publishChunk(int index, byte[] chunk) {
        chunks.put(new ChunkId(task.partition(), index), chunk);
        publishedChunkCount.set(Math.max(publishedChunkCount.get(), index + 1));
    }

    private void deleteChunksFrom(int firstIndex) {
        for (int index = firstIndex; index < publishedChunkCount.get(); index++) {
            chunks.delete(new ChunkId(task.partition(), index));
        }
        publishedChunkCount.set(firstIndex);
    }
}
