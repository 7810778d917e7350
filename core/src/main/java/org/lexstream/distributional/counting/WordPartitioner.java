package org.lexstream.distributional.counting;

/** Maps a word id to its task, and to its row bucket and frequency shard in that task. Stored state depends on it. */
public final class WordPartitioner {
    /** The buckets that one frequency shard covers. */
    static final int BUCKETS_PER_SHARD = 8;

    /** A batch writes to every bucket, so their number in all tasks stays the same for up to 8 partitions. */
    private static final int TOTAL_SHARD_COUNT = 512;

    private static final int MIN_SHARDS_PER_TASK = 64;

    private WordPartitioner() {}

    /** Returns the partition that owns a word id or a sentence id. It uses the high 32 bits, and buckets the low bits. */
    public static int getPartition(long id, int partitionCount) {
        return (int) ((id >>> Integer.SIZE) * partitionCount >>> Integer.SIZE);
    }

    /** Returns the number of {@link RowBucket}s in each task. */
    public static int getBucketCount(int partitionCount) {
        return BUCKETS_PER_SHARD * getShardCount(partitionCount);
    }

    /** Returns the number of {@link FrequencyLog} shards in each task. */
    static int getShardCount(int partitionCount) {
        return Math.max(MIN_SHARDS_PER_TASK, TOTAL_SHARD_COUNT / partitionCount);
    }

    /** Returns a permutation of the ids, in whose signed order the words of each range are adjacent. */
    static long getSortKey(long wordId) {
        return Long.rotateLeft(wordId, Integer.SIZE);
    }

    /** Returns which of {@code rangeCount} equal ranges of sort keys has the word: its bucket, or its shard. */
    static int getRange(long wordId, int rangeCount) {
        return (int) (((long) (int) wordId - Integer.MIN_VALUE) * rangeCount >>> Integer.SIZE);
    }
}
