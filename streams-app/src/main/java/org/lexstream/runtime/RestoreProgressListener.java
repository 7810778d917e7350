package org.lexstream.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;

/** Tracks the restoration of state stores from their changelogs. Thread-safe. */
final class RestoreProgressListener implements StateRestoreListener {
    private record OffsetRange(long restoredOffset, long endOffset) {}

    private final Map<TopicPartition, OffsetRange> ranges = new ConcurrentHashMap<>();

    /** Estimates the changelog records that remain to be read. */
    long getRemainingRecords() {
        return ranges.values().stream()
                .mapToLong(range -> Math.max(0, range.endOffset - range.restoredOffset))
                .sum();
    }

    @Override
    public void onRestoreStart(TopicPartition partition, String storeName, long startOffset, long endOffset) {
        ranges.put(partition, new OffsetRange(startOffset, endOffset));
    }

    @Override
    public void onBatchRestored(TopicPartition partition, String storeName, long restoredOffset, long recordCount) {
        ranges.computeIfPresent(partition, (_, range) -> new OffsetRange(restoredOffset, range.endOffset));
    }

    @Override
    public void onRestoreEnd(TopicPartition partition, String storeName, long recordCount) {
        ranges.remove(partition);
    }

    @Override
    public void onRestoreSuspended(TopicPartition partition, String storeName, long recordCount) {
        ranges.remove(partition);
    }
}
