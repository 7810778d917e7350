package org.lexstream.upgrade;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.ServiceException;

/** Reads the committed records of one partition at a time, between two offsets. Not thread-safe. */
final class PartitionReader implements AutoCloseable {
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
    /** Long enough for the broker to abort the open transaction of an instance that was killed. */
    private static final Duration STALL_TIMEOUT = Duration.ofMinutes(2);

    private final KafkaCluster cluster;
    private final KafkaConsumer<byte[], byte[]> consumer;

    PartitionReader(KafkaCluster cluster) {
        this.cluster = cluster;
        // A fetch that is left waiting at the end of one partition delays the first fetch of the next.
        this.consumer = cluster.createConsumer(Map.of("fetch.max.wait.ms", 10));
    }

    /** Reads from {@code startOffset} up to {@code endOffset}, exclusive. Waits for open transactions in that range. */
    void read(
            TopicPartition partition,
            long startOffset,
            long endOffset,
            Consumer<ConsumerRecord<byte[], byte[]>> action) {
        consumer.assign(List.of(partition));
        consumer.seek(partition, startOffset);
        long position = startOffset;
        long deadlineNanos = System.nanoTime() + STALL_TIMEOUT.toNanos();
        while (position < endOffset) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL_TIMEOUT)) {
                if (record.offset() < endOffset) {
                    action.accept(record);
                }
            }
            if (consumer.position(partition) > position) {
                position = consumer.position(partition);
                deadlineNanos = System.nanoTime() + STALL_TIMEOUT.toNanos();
            } else if (System.nanoTime() - deadlineNanos > 0) {
                throw new ServiceException(
                        "timed out after %d s reading %s at offset %d from Kafka at %s; run the command again to resume"
                                .formatted(STALL_TIMEOUT.toSeconds(), partition, position, cluster.bootstrapServers()));
            }
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
