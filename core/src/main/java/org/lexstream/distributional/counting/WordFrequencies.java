package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import org.lexstream.distributional.counting.FrequencyLog.Frequency;
import org.lexstream.distributional.counting.WordDeltaBatch.FrequencyDelta;
import org.lexstream.io.LogChunkKey;
import org.lexstream.io.StateTable;

/**
 * The frequency of each <em>tracked</em> word of a task, and how much it has changed since the word was last evaluated
 * as an entry. A word is tracked from the threshold on, until it is evaluated below it.
 *
 * <p>All other words are only in the {@link FrequencyLog}. A fixed array of upper bounds on their counts tells which
 * shards must be scanned for words that have reached the threshold. Not thread-safe.
 */
public final class WordFrequencies {
    /** The result of a word's last evaluation. */
    public enum EntryStatus {
        BELOW_THRESHOLD(0),
        PUBLISHED(1),
        /** At or above the threshold, but a fragment, a term with low cohesion, or a word with no weighted context. */
        REJECTED(2);

        private final int code;

        EntryStatus(int code) {
            this.code = code;
        }

        private static EntryStatus fromCode(int code) {
            return switch (code) {
                case 0 -> BELOW_THRESHOLD;
                case 1 -> PUBLISHED;
                case 2 -> REJECTED;
                default -> throw new IllegalArgumentException("unknown entry status code " + code);
            };
        }
    }

    // A word's state is 4 * changeCount + statusCode.
    private static final int STATUS_BITS = 2;
    private static final int STATUS_MASK = (1 << STATUS_BITS) - 1;

    private static final int BOUNDS_PER_SHARD = 4096;

    /** A bulk load scans a shard once it has grown by this fraction, so that scans take linear time in total. */
    private static final double BULK_SCAN_GROWTH = 0.5;

    private static final class Shard {
        final Long2ObjectOpenHashMap<Frequency> trackedWords = new Long2ObjectOpenHashMap<>();
        int wordCountAtScan;
        int deltaCountSinceScan;
        boolean needsScan;
    }

    private final FrequencyLog log;
    private final Shard[] shards;

    /** For each range of word ids, at least the count of each untracked word. The maximum value stands for any count. */
    private final char[] upperBounds;

    private int threshold;

    /** Reads the tracked words from {@code table}. It writes nothing. */
    WordFrequencies(StateTable<LogChunkKey, byte[]> table, int partition, int partitionCount, int threshold) {
        this.threshold = threshold;
        shards = new Shard[WordPartitioner.getShardCount(partitionCount)];
        upperBounds = new char[shards.length * BOUNDS_PER_SHARD];
        log = new FrequencyLog(table, partition, shards.length);
        for (int shard = 0; shard < shards.length; shard++) {
            shards[shard] = new Shard();
            applyScan(shard, log.readShard(shard), new LongArrayList());
        }
    }

    private int getShardIndex(long wordId) {
        return WordPartitioner.getRange(wordId, shards.length);
    }

    private Frequency getFrequency(long wordId) {
        return shards[getShardIndex(wordId)].trackedWords.getOrDefault(wordId, Frequency.ZERO);
    }

    /** Returns the number of occurrences, where duplicate sentences count once, or 0 for an untracked word. */
    public long getCount(long wordId) {
        return getFrequency(wordId).count();
    }

    /** Returns the number of sentences that contain the word, or 0 for an untracked word. */
    long getSentenceCount(long wordId) {
        return getFrequency(wordId).sentenceCount();
    }

    public EntryStatus getStatus(long wordId) {
        return EntryStatus.fromCode((int) getFrequency(wordId).state() & STATUS_MASK);
    }

    /** Returns the number of occurrences added or removed since the word was last evaluated, or 0 if it is untracked. */
    public long getChangeCount(long wordId) {
        return getFrequency(wordId).state() >>> STATUS_BITS;
    }

    /** Returns the words with a positive {@link #getChangeCount}. */
    public long[] findChangedWords() {
        return Arrays.stream(shards)
                .flatMapToLong(shard -> shard.trackedWords.keySet().longStream())
                .filter(wordId -> getChangeCount(wordId) > 0)
                .toArray();
    }

    /** Returns the tracked words of the row bucket at {@code bucket}. One whose count is 0 may have no row. */
    public LongSet findTrackedWords(int bucket) {
        int bucketCount = shards.length * WordPartitioner.BUCKETS_PER_SHARD;
        return LongOpenHashSet.toSet(shards[bucket / WordPartitioner.BUCKETS_PER_SHARD]
                .trackedWords
                .keySet()
                .longStream()
                .filter(wordId -> WordPartitioner.getRange(wordId, bucketCount) == bucket));
    }

    /** Applies {@code delta}, and returns whether the word is tracked. */
    boolean add(long wordId, FrequencyDelta delta) {
        int shardIndex = getShardIndex(wordId);
        Shard shard = shards[shardIndex];
        Frequency previous = shard.trackedWords.get(wordId);
        long state = previous == null ? Frequency.SAME_STATE : previous.state() + (delta.changeCount() << STATUS_BITS);
        Frequency change = new Frequency(delta.count(), delta.sentenceCount(), state);
        log.append(shardIndex, wordId, change);
        shard.deltaCountSinceScan++;
        if (previous != null) {
            shard.trackedWords.put(wordId, previous.plus(change));
        } else if (delta.count() > 0) {
            int range = WordPartitioner.getRange(wordId, upperBounds.length);
            raiseUpperBound(wordId, upperBounds[range] + delta.count());
            shard.needsScan |= upperBounds[range] >= Math.min(threshold, Character.MAX_VALUE);
        }
        return previous != null;
    }

    private void raiseUpperBound(long wordId, long count) {
        int range = WordPartitioner.getRange(wordId, upperBounds.length);
        upperBounds[range] = (char) Math.clamp(count, upperBounds[range], Character.MAX_VALUE);
    }

    /**
     * Starts to track the words that have reached {@code newThreshold}, and returns them.
     *
     * @param isBulkLoad whether to leave shards that have grown little to a later call
     */
    public LongList trackFrequentWords(int newThreshold, boolean isBulkLoad) {
        boolean isLowered = newThreshold < threshold;
        threshold = newThreshold;
        LongList newWordIds = new LongArrayList();
        for (int index = 0; index < shards.length; index++) {
            Shard shard = shards[index];
            shard.needsScan |= isLowered;
            if (shard.needsScan
                    && (!isBulkLoad || shard.deltaCountSinceScan > BULK_SCAN_GROWTH * shard.wordCountAtScan)) {
                applyScan(index, log.readAndCompactShard(index), newWordIds);
            }
        }
        return newWordIds;
    }

    private void applyScan(int index, Long2ObjectMap<Frequency> frequencies, LongList newWordIds) {
        Shard shard = shards[index];
        shard.wordCountAtScan = frequencies.size();
        shard.deltaCountSinceScan = 0;
        shard.needsScan = false;
        Arrays.fill(upperBounds, index * BOUNDS_PER_SHARD, (index + 1) * BOUNDS_PER_SHARD, (char) 0);
        Long2ObjectMaps.fastForEach(frequencies, entry -> {
            long wordId = entry.getLongKey();
            Frequency frequency = entry.getValue();
            if (frequency.state() == 0 && frequency.count() < threshold) {
                raiseUpperBound(wordId, frequency.count());
            } else if (!shard.trackedWords.containsKey(wordId)) {
                // A word that was never evaluated is changed in all of its occurrences.
                long state = frequency.state() == 0 ? frequency.count() << STATUS_BITS : frequency.state();
                shard.trackedWords.put(wordId, new Frequency(frequency.count(), frequency.sentenceCount(), state));
                newWordIds.add(wordId);
            }
        });
    }

    /** Sets the status of a tracked word, and resets its change count. */
    public void markEvaluated(long wordId, EntryStatus status) {
        int shardIndex = getShardIndex(wordId);
        Frequency previous = getFrequency(wordId);
        Frequency change = new Frequency(0, 0, status.code);
        if (previous.state() != status.code) {
            log.append(shardIndex, wordId, change);
        }
        if (status == EntryStatus.BELOW_THRESHOLD && previous.count() < threshold) {
            shards[shardIndex].trackedWords.remove(wordId);
            raiseUpperBound(wordId, previous.count());
        } else {
            shards[shardIndex].trackedWords.put(wordId, previous.plus(change));
        }
    }

    /** Deletes the stored records of uncounted words in the shard that ends with the row bucket {@code bucket}, if any. */
    public void compactShardEndingAt(int bucket) {
        if ((bucket + 1) % WordPartitioner.BUCKETS_PER_SHARD == 0) {
            log.readAndCompactShard(bucket / WordPartitioner.BUCKETS_PER_SHARD);
        }
    }

    /** Writes the changes since the last call. Must be called before each commit. */
    public void save() {
        log.save();
    }
}
