package org.lexstream.kafka;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.protocol.Topic;

/**
 * Reads an input topic up to the last stable offsets that it has when reading starts. Partitions are merged by
 * timestamp and then by number, which is how the lexicon orders two records of one key on different partitions. Not thread-safe.
 */
public final class MergingTopicReader implements AutoCloseable {
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);
    private static final Duration FETCH_TIMEOUT = Duration.ofMinutes(1);

    private final KafkaCluster cluster;
    private final KafkaConsumer<byte[], byte[]> consumer;

    public MergingTopicReader(KafkaCluster cluster) {
        this.cluster = cluster;
        this.consumer = cluster.createConsumer();
    }

    /** Passes each record from {@code offsets} (by partition name) to {@code action}, and then advances {@code offsets}. */
    public void readToEnd(Topic topic, Map<String, Long> offsets, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        List<TopicPartition> partitions = cluster.getPartitions(List.of(topic));
        consumer.assign(partitions);
        Map<TopicPartition, Long> endOffsets = consumer.endOffsets(partitions);
        Map<TopicPartition, Deque<ConsumerRecord<byte[], byte[]>>> buffers = new HashMap<>();
        for (TopicPartition partition : partitions) {
            consumer.seek(partition, offsets.getOrDefault(partition.toString(), 0L));
            buffers.put(partition, new ArrayDeque<>());
        }
        Comparator<Deque<ConsumerRecord<byte[], byte[]>>> byFirstTimestamp = Comparator.comparing(
                Deque::element,
                Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(ConsumerRecord::timestamp)
                        .thenComparingInt(ConsumerRecord::partition));
        while (!buffers.isEmpty()) {
            buffers.forEach(
                    (partition, buffer) -> fillBuffer(partition, endOffsets.getOrDefault(partition, 0L), buffer));
            buffers.values().removeIf(Deque::isEmpty);
            buffers.values().stream().min(byFirstTimestamp).map(Deque::remove).ifPresent(action);
        }
        endOffsets.forEach((partition, endOffset) -> offsets.put(partition.toString(), endOffset));
    }

    /** Polls only {@code partition}, until {@code buffer} holds a record or {@code endOffset} is reached. */
    private void fillBuffer(TopicPartition partition, long endOffset, Deque<ConsumerRecord<byte[], byte[]>> buffer) {
        long deadlineNanos = System.nanoTime() + FETCH_TIMEOUT.toNanos();
        while (buffer.isEmpty() && consumer.position(partition) < endOffset) {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new ServiceException(
                        "timed out after %d s reading %s from Kafka at %s; run the command again to resume"
                                .formatted(FETCH_TIMEOUT.toSeconds(), partition, cluster.bootstrapServers()));
            }
            consumer.pause(consumer.assignment());
            consumer.resume(List.of(partition));
            consumer.poll(POLL_TIMEOUT).forEach(record -> {
                if (record.offset() < endOffset) {
                    buffer.add(record);
                }
            });
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
