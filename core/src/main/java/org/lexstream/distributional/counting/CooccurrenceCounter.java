package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.function.LongPredicate;
import org.lexstream.distributional.counting.WordDeltaBatch.FrequencyDelta;
import org.lexstream.distributional.counting.WordDeltaBatch.WordDelta;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ChunkedLogStore;

/**
 * Maintains the counts and reservoirs of the words that one task owns. The deltas that {@link SentenceCounter}s send are
 * buffered and merged in batches, so that no table access is spent on a single pair or a single word. After {@link #save},
 * the constructor can restore the whole state from the tables.
 *
 * <p>The heap holds the words at or over the threshold, and otherwise only buffers of bounded size. Not thread-safe.
 */
public final class CooccurrenceCounter {
    private final CountingConfig config;
    private final int bucketCount;
    private final PendingDeltas pending;
    private final RowCodec codec;
    private final WordFrequencies frequencies;
    private final InflectionWriter inflections;
    private final ChunkedLogStore rows;
    private CooccurrenceRow scratchRow = new CooccurrenceRow();
    private boolean purgesRemovedText;

    /**
     * The result of one aggregation.
     *
     * @param trackedWordIds the changed words that {@link WordFrequencies} already tracked
     * @param hasRemovals whether any occurrence was removed
     */
    public record Aggregation(LongList trackedWordIds, boolean hasRemovals) {}

    /** Restores the state of the task of {@code partition}, tracking words from {@code threshold}. It writes nothing. */
    public CooccurrenceCounter(CountTables tables, int partition, CountingConfig config, int threshold) {
        this.config = config;
        bucketCount = WordPartitioner.getBucketCount(config.partitionCount());
        pending = new PendingDeltas(tables.pendingDeltas());
        codec = new RowCodec(tables.dictionaries(), partition);
        frequencies = new WordFrequencies(tables.frequencies(), partition, config.partitionCount(), threshold);
        inflections = new InflectionWriter(tables.formWriter());
        rows = new ChunkedLogStore(tables.rows(), partition, bucketCount);
    }

    public PendingDeltas getPending() {
        return pending;
    }

    public WordFrequencies getFrequencies() {
        return frequencies;
    }

    public int getBucketCount() {
        return bucketCount;
    }

    private int getBucket(long wordId) {
        return WordPartitioner.getRange(wordId, bucketCount);
    }

    /** Writes the unsaved state to the tables. Must be called before each commit. */
    public void save() {
        pending.save();
        codec.save();
        frequencies.save();
    }

    /** Appends one delta for each word of the complete pending batches, with one write for each bucket. */
    public Aggregation aggregatePending() {
        BatchMerger merger = new BatchMerger(pending.removeBatches(), codec.getVocabulary());
        LongList trackedWordIds = new LongArrayList();
        boolean hasRemovals = false;
        ByteSink bucketDeltas = new ByteSink();
        while (merger.hasNext()) {
            long wordId = merger.peekWordId();
            List<WordDelta> deltas = merger.readNextWord();
            FrequencyDelta frequency = sumFrequencies(deltas);
            CooccurrenceRow row = mergeDeltas(deltas, frequencies.getSentenceCount(wordId) + frequency.sentenceCount());
            if (frequencies.add(wordId, frequency)) {
                trackedWordIds.add(wordId);
            }
            hasRemovals |= row.hasRemovals();
            inflections.addForms(wordId, row);
            codec.writeDelta(row, bucketDeltas);
            if (!merger.hasNext() || getBucket(merger.peekWordId()) != getBucket(wordId)) {
                rows.append(getBucket(wordId), bucketDeltas);
                bucketDeltas.clear();
            }
        }
        codec.trimLiterals();
        return new Aggregation(trackedWordIds, hasRemovals);
    }

    private static FrequencyDelta sumFrequencies(List<WordDelta> deltas) {
        FrequencyDelta sum = deltas.getFirst().frequency();
        for (int i = 1; i < deltas.size(); i++) {
            sum = sum.plus(deltas.get(i).frequency());
        }
        return sum;
    }

    /** Sums the deltas of a word that is in at least {@code minSentenceCount} sentences. */
    private CooccurrenceRow mergeDeltas(List<WordDelta> deltas, long minSentenceCount) {
        int byteCount = 0;
        for (WordDelta delta : deltas) {
            byteCount += delta.body().remaining();
        }
        scratchRow.reset(
                CooccurrenceRow.readWord(deltas.getFirst().body()),
                byteCount / PairCounts.EXPECTED_BYTES_PER_PAIR,
                Reservoir.computeBound(config.reservoirSize(), minSentenceCount));
        for (WordDelta delta : deltas) {
            scratchRow.merge(delta.body(), delta.mapping());
        }
        return scratchRow;
    }

    /**
     * Reads the words that satisfy {@code wordFilter} in the bucket at {@code index}, from 0 to {@link #getBucketCount}
     * exclusive. It invalidates the rows that were read before.
     */
    public RowBucket readBucket(int index, LongPredicate wordFilter) {
        codec.trimLiterals();
        return new RowBucket(rows.readAndCoalesce(index), codec, scratchRow, wordFilter);
    }

    /** Reads a bucket that holds only the counted word {@code wordId}. */
    public RowBucket readWord(long wordId) {
        return readBucket(getBucket(wordId), id -> id == wordId);
    }

    /**
     * Starts a pass that calls {@link #readAndCompactBucket} for every bucket and then {@link #finishCompaction}.
     * Aggregations may run in between.
     *
     * @param purgesRemovedText whether to rewrite the rows that have removals and delete the symbols that no row uses,
     *     which decodes all rows
     */
    public void startCompaction(boolean purgesRemovedText) {
        this.purgesRemovedText = purgesRemovedText;
        if (purgesRemovedText) {
            codec.startSweep();
        }
    }

    /** Merges the deltas of the bucket at {@code index} if it has many, or text to purge, and returns all its words. */
    public RowBucket readAndCompactBucket(int index) {
        RowBucket bucket = readBucket(index, _ -> true);
        bucket.getIdsWithRemovals()
                .forEach((long wordId) -> inflections.deleteUnusedForms(wordId, bucket.readForms(wordId)));
        if (!bucket.hasManyDeltas()
                && (!purgesRemovedText || bucket.getIdsWithRemovals().isEmpty())) {
            bucket.markCodes();
            return bucket;
        }
        ByteSink compacted = new ByteSink();
        for (long wordId : bucket.getWordIds()) {
            CooccurrenceRow row = bucket.readRow(wordId);
            if (row.hasOccurrences()) {
                row.compact();
                codec.writeDelta(row, compacted);
            }
        }
        rows.replace(index, compacted);
        return new RowBucket(compacted.toArray(), codec, scratchRow, _ -> true);
    }

    public void finishCompaction() {
        codec.finishSweep();
    }

    /** Frees the caches and the buffers that large rows have grown. */
    public void releaseBuffers() {
        codec.evictLiterals();
        inflections.clearCache();
        scratchRow = new CooccurrenceRow();
    }

    public ReservoirRebuilder createReservoirRebuilder() {
        return new ReservoirRebuilder(config, frequencies);
    }

    /**
     * Stores the reservoir of one pending word of {@code rebuilder}, which must have scanned every document.
     *
     * @param isUnverified whether the documents may have changed during the scan, so that it must be rebuilt again
     */
    public void storeNextReservoir(ReservoirRebuilder rebuilder, boolean isUnverified) {
        rebuilder.removeNextReservoir(scratchRow, codec.getVocabulary(), isUnverified);
        ByteSink delta = new ByteSink();
        codec.writeDelta(scratchRow, delta);
        rows.append(getBucket(scratchRow.getWord().computeId()), delta);
        codec.trimLiterals();
    }
}
