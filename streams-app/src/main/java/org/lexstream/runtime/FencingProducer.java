package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.lexstream.topology.support.GuardedStore;

/**
 * The producer of a stream thread, which adds an input offset to every transaction, and tells each
 * {@link GuardedStore} of the thread whether that has committed.
 *
 * <p>Kafka fences a thread that has left the group only by refusing its offsets. Streams sends none for tasks that have
 * read no record since they started, so such a thread could commit scheduled work beside the tasks' new owner.
 */
final class FencingProducer extends KafkaProducer<byte[], byte[]> {
    /** Like the commit itself, a request blocks until the broker is back. */
    private static final Duration REQUEST_TIMEOUT = Duration.ofMillis(Integer.MAX_VALUE);

    private final Supplier<Consumer<?, ?>> currentConsumer;

    /** {@code currentConsumer} returns the main consumer of the calling thread. */
    FencingProducer(Map<String, Object> config, Supplier<Consumer<?, ?>> currentConsumer) {
        super(config, new ByteArraySerializer(), new ByteArraySerializer());
        this.currentConsumer = currentConsumer;
    }

    @Override
    public void sendOffsetsToTransaction(
            Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata groupMetadata) {
        super.sendOffsetsToTransaction(offsets.isEmpty() ? fetchUnchangedOffset() : offsets, groupMetadata);
    }

    @Override
    public void beginTransaction() {
        GuardedStore.setUncommittedTransaction(true);
        super.beginTransaction();
    }

    @Override
    public void commitTransaction() {
        super.commitTransaction();
        GuardedStore.setUncommittedTransaction(false);
    }

    /** Returns the offset at which a new owner would resume one of the assigned partitions. */
    private Map<TopicPartition, OffsetAndMetadata> fetchUnchangedOffset() {
        Consumer<?, ?> consumer = currentConsumer.get();
        if (consumer.assignment().isEmpty()) {
            return Map.of();
        }
        TopicPartition partition = consumer.assignment().iterator().next();
        OffsetAndMetadata offset =
                consumer.committed(Set.of(partition), REQUEST_TIMEOUT).get(partition);
        if (offset == null) {
            offset = new OffsetAndMetadata(requireNonNull(consumer.beginningOffsets(Set.of(partition), REQUEST_TIMEOUT)
                    .get(partition)));
        }
        return Map.of(partition, offset);
    }
}
