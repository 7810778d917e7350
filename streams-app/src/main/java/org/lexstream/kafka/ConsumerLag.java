package org.lexstream.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.protocol.Topic;

/**
 * The records of the input and transit topics that the consumer group has not committed. Offsets alone overstate the
 * lag, because a partition may end with transaction markers and aborted records, so the first record is fetched.
 *
 * @param partitions only those with at least one uncommitted record
 */
public record ConsumerLag(Map<TopicPartition, PartitionLag> partitions) {
    public static final ConsumerLag NONE = new ConsumerLag(Map.of());

    private static final Duration POLL_TIMEOUT = Duration.ofMillis(20);

    /** The offset and timestamp of the first uncommitted record, and an upper bound on the number of such records. */
    public record PartitionLag(long offset, long timestamp, long recordCount) {}

    /** Measures the lag with temporary clients. */
    public static ConsumerLag measure(KafkaCluster cluster) {
        Admin admin = cluster.createAdmin();
        try (Consumer<byte[], byte[]> probe = cluster.createProbeConsumer()) {
            TopicAdmin topics = new TopicAdmin(cluster, admin);
            return measure(topics, topics.fetchCommittedOffsets(), () -> probe);
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    /** Measures the lag behind {@code committedOffsets}. Calls {@code probeSupplier} only if offsets show a lag. */
    public static ConsumerLag measure(
            TopicAdmin topics,
            Map<TopicPartition, Long> committedOffsets,
            Supplier<Consumer<byte[], byte[]>> probeSupplier) {
        Map<TopicPartition, Long> endOffsets = topics.fetchOffsets(
                Topic.inCategories(Topic.Category.INPUT, Topic.Category.TRANSIT),
                OffsetSpec.latest(),
                IsolationLevel.READ_COMMITTED);
        endOffsets.entrySet().removeIf(end -> end.getValue() <= committedOffsets.getOrDefault(end.getKey(), 0L));
        return endOffsets.isEmpty() ? NONE : fetchFirstRecords(probeSupplier.get(), committedOffsets, endOffsets);
    }

    private static ConsumerLag fetchFirstRecords(
            Consumer<byte[], byte[]> probe,
            Map<TopicPartition, Long> committedOffsets,
            Map<TopicPartition, Long> endOffsets) {
        Map<TopicPartition, PartitionLag> lags = new HashMap<>();
        Set<TopicPartition> pending = new HashSet<>(endOffsets.keySet());
        probe.assign(pending);
        pending.forEach(partition -> probe.seek(partition, committedOffsets.getOrDefault(partition, 0L)));
        long deadlineNanos = System.nanoTime() + KafkaCluster.REQUEST_TIMEOUT.toNanos();
        while (!pending.isEmpty()) {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new ServiceException(
                        "timed out after %d ms fetching the first uncommitted record of partitions %s"
                                .formatted(KafkaCluster.REQUEST_TIMEOUT.toMillis(), pending));
            }
            ConsumerRecords<byte[], byte[]> records = probe.poll(POLL_TIMEOUT);
            endOffsets.forEach((partition, endOffset) -> {
                List<ConsumerRecord<byte[], byte[]>> fetched = records.records(partition);
                if (!fetched.isEmpty() && fetched.getFirst().offset() < endOffset) {
                    ConsumerRecord<byte[], byte[]> first = fetched.getFirst();
                    lags.put(
                            partition, new PartitionLag(first.offset(), first.timestamp(), endOffset - first.offset()));
                }
                if (lags.containsKey(partition) || probe.position(partition) >= endOffset) {
                    probe.pause(List.of(partition));
                    pending.remove(partition);
                }
            });
        }
        probe.unsubscribe();
        return new ConsumerLag(lags);
    }

    /** Returns an upper bound on the uncommitted records, which is 0 exactly if there is none. */
    public long getRecordCount() {
        return partitions.values().stream().mapToLong(PartitionLag::recordCount).sum();
    }

    /** Returns the age of the oldest uncommitted record, or zero. */
    public Duration getAge(long nowMillis) {
        long oldestTimestamp =
                partitions.values().stream().mapToLong(PartitionLag::timestamp).reduce(nowMillis, Math::min);
        return Duration.ofMillis(nowMillis - oldestTimestamp);
    }
}
