package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.ChunkedLogStore;
import org.lexstream.io.LogChunkKey;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.io.StateTable;

/**
 * The stored frequencies of one task's words, as sharded logs of signed deltas. Not thread-safe.
 *
 * <pre>
 * record = wordId:8 (4 * count + 2 * hasRepeats + hasState) (count - sentenceCount)? state?
 * </pre>
 */
public final class FrequencyLog {
    /**
     * A word's frequency, or a delta to it.
     *
     * @param state defined by {@link WordFrequencies}. It replaces the previous state, unless it is {@link #SAME_STATE}
     */
    record Frequency(long count, long sentenceCount, long state) {
        static final Frequency ZERO = new Frequency(0, 0, 0);
        static final long SAME_STATE = -1;

        private static final int FLAG_HAS_STATE = 1;
        private static final int FLAG_HAS_REPEATS = 2;
        private static final int FLAG_BITS = 2;

        Frequency plus(Frequency delta) {
            return new Frequency(
                    count + delta.count,
                    sentenceCount + delta.sentenceCount,
                    delta.state == SAME_STATE ? state : delta.state);
        }

        private static Frequency read(ByteSource in) {
            long header = in.readZigZag();
            long count = header >> FLAG_BITS;
            long sentenceCount = (header & FLAG_HAS_REPEATS) == 0 ? count : count - in.readZigZag();
            return new Frequency(count, sentenceCount, (header & FLAG_HAS_STATE) == 0 ? SAME_STATE : in.readVarlong());
        }

        private void write(ByteSink out) {
            out.writeZigZag(count << FLAG_BITS
                    | (count == sentenceCount ? 0 : FLAG_HAS_REPEATS)
                    | (state == SAME_STATE ? 0 : FLAG_HAS_STATE));
            if (count != sentenceCount) {
                out.writeZigZag(count - sentenceCount);
            }
            if (state != SAME_STATE) {
                out.writeVarint(state);
            }
        }
    }

    private static final int MIN_RECORD_BYTES = Long.BYTES + 1;

    /** A shard is rewritten when it has this many records more than twice its number of words. */
    private static final int REWRITE_MARGIN_RECORDS = 256;

    private final ChunkedLogStore logs;
    private final Int2ObjectOpenHashMap<ByteSink> unsavedRecords = new Int2ObjectOpenHashMap<>();

    FrequencyLog(StateTable<LogChunkKey, byte[]> table, int partition, int shardCount) {
        logs = new ChunkedLogStore(table, partition, shardCount);
    }

    /** Reads the count of one word from {@code table}, which holds the logs of all tasks. It scans one shard. */
    public static long readCount(ReadOnlyTable<LogChunkKey, byte[]> table, int partitionCount, long wordId) {
        int shard = WordPartitioner.getRange(wordId, WordPartitioner.getShardCount(partitionCount));
        ByteSink log = new ByteSink();
        table.forEach(
                LogChunkKey.prefixOfLog(WordPartitioner.getPartition(wordId, partitionCount), shard),
                (_, chunk) -> log.writeBytes(chunk));
        ByteSource in = new ByteSource(log.array(), 0, log.size());
        long count = 0;
        while (in.hasRemaining()) {
            boolean matches = in.readLong() == wordId;
            Frequency delta = Frequency.read(in);
            count += matches ? delta.count : 0;
        }
        return count;
    }

    void append(int shard, long wordId, Frequency delta) {
        delta.write(unsavedRecords.computeIfAbsent(shard, _ -> new ByteSink()).writeLong(wordId));
    }

    void save() {
        unsavedRecords.int2ObjectEntrySet().forEach(entry -> logs.append(entry.getIntKey(), entry.getValue()));
        unsavedRecords.clear();
    }

    /** Returns the saved frequency of each word of {@code shard}. It writes nothing. */
    Long2ObjectMap<Frequency> readShard(int shard) {
        byte[] log = logs.read(shard);
        Long2ObjectMap<Frequency> sums = new Long2ObjectOpenHashMap<>(log.length / MIN_RECORD_BYTES);
        sumRecords(log, sums);
        return sums;
    }

    /** Returns the frequency of each word of {@code shard}, and rewrites the log if it has uncounted words or many deltas. */
    Long2ObjectMap<Frequency> readAndCompactShard(int shard) {
        save();
        byte[] log = logs.readAndCoalesce(shard);
        Long2ObjectMap<Frequency> sums = new Long2ObjectOpenHashMap<>(log.length / MIN_RECORD_BYTES);
        int recordCount = sumRecords(log, sums);
        if (sums.values().removeIf(Frequency.ZERO::equals) || recordCount > 2 * sums.size() + REWRITE_MARGIN_RECORDS) {
            ByteSink out = new ByteSink();
            Long2ObjectMaps.fastForEach(sums, entry -> entry.getValue().write(out.writeLong(entry.getLongKey())));
            logs.replace(shard, out);
        }
        return sums;
    }

    /** Returns the number of records in {@code log}. */
    private static int sumRecords(byte[] log, Long2ObjectMap<Frequency> sums) {
        ByteSource in = new ByteSource(log);
        int recordCount = 0;
        while (in.hasRemaining()) {
            long wordId = in.readLong();
            sums.put(wordId, sums.getOrDefault(wordId, Frequency.ZERO).plus(Frequency.read(in)));
            recordCount++;
        }
        return recordCount;
    }
}
