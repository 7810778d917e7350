package org.lexstream.runtime;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.kafka.ConsumerLag;

/**
 * Derives the readiness of an instance from periodic samples. Streams reports RUNNING even while a task is fenced and
 * restarted forever, so the test is whether committed offsets advance on the partitions that have a lag. Thread-safe.
 */
final class ReadinessTracker {
    /** The first uncommitted offset of a partition, and the time of the first sample that showed it. */
    private record PendingOffset(long offset, long firstSeenAtMillis) {}

    private final Duration timeout;
    private Map<TopicPartition, PendingOffset> pendingOffsets = Map.of();
    private boolean hasRun;
    private long lastRunningAtMillis;

    ReadinessTracker(Duration timeout) {
        this.timeout = timeout;
    }

    synchronized void recordSample(
            long nowMillis, boolean isRunning, ConsumerLag lag, Set<TopicPartition> assignedPartitions) {
        if (isRunning) {
            hasRun = true;
            lastRunningAtMillis = nowMillis;
        }
        Map<TopicPartition, PendingOffset> updated = new HashMap<>();
        lag.partitions().forEach((partition, partitionLag) -> {
            if (assignedPartitions.contains(partition)) {
                PendingOffset previous = pendingOffsets.get(partition);
                boolean isUnchanged = previous != null && previous.offset == partitionLag.offset();
                updated.put(partition, isUnchanged ? previous : new PendingOffset(partitionLag.offset(), nowMillis));
            }
        });
        pendingOffsets = updated;
    }

    /** Returns empty if the instance is ready. A rebalance shorter than {@code timeout} does not make it unready. */
    synchronized Optional<String> findUnreadyReason(long nowMillis) {
        if (!hasRun) {
            return Optional.of("starting: joining the group and restoring stores");
        }
        if (nowMillis - lastRunningAtMillis > timeout.toMillis()) {
            return Optional.of(
                    "no task has been seen running for %d s".formatted((nowMillis - lastRunningAtMillis) / 1000));
        }
        return pendingOffsets.entrySet().stream()
                .filter(pending -> lastRunningAtMillis - pending.getValue().firstSeenAtMillis > timeout.toMillis())
                .map(pending -> "partition %s has a lag, and its committed offset has not advanced for %d s"
                        .formatted(pending.getKey(), (nowMillis - pending.getValue().firstSeenAtMillis) / 1000))
                .findFirst();
    }
}
