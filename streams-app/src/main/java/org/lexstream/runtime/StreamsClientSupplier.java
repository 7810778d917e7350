package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.lexstream.topology.support.PollTimer;

/**
 * Supplies a {@link FencingProducer}, and consumers that shorten their poll timeout to the next due punctuation. Streams
 * itself checks punctuations only after {@code poll.ms}: a low value costs CPU when idle, and a high one adds latency.
 * The main consumers use the {@link InterleavingAssignor}.
 */
final class StreamsClientSupplier implements KafkaClientSupplier {
    /** After this long without a record the poll timeout is multiplied. A record still ends the poll at once. */
    private static final Duration IDLE_THRESHOLD = Duration.ofSeconds(15);

    private static final int IDLE_POLL_MULTIPLIER = 5;

    /** A stream thread polls only its main consumer. */
    private static final ThreadLocal<Consumer<?, ?>> POLLED_CONSUMER = new ThreadLocal<>();

    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        Map<String, Object> mainConfig = new HashMap<>(config);
        mainConfig.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, InterleavingAssignor.class.getName());
        return createConsumer(mainConfig);
    }

    private static Consumer<byte[], byte[]> createConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            private long lastRecordAtNanos = System.nanoTime();

            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                POLLED_CONSUMER.set(this);
                boolean isIdle = System.nanoTime() - lastRecordAtNanos > IDLE_THRESHOLD.toNanos();
                ConsumerRecords<byte[], byte[]> records = super.poll(PollTimer.ofCurrentThread()
                        .startPoll(
                                isIdle ? timeout.multipliedBy(IDLE_POLL_MULTIPLIER) : timeout,
                                System.currentTimeMillis()));
                if (!records.isEmpty()) {
                    lastRecordAtNanos = System.nanoTime();
                }
                return records;
            }
        };
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return createConsumer(config);
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
        return createConsumer(config);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new FencingProducer(config, () -> requireNonNull(POLLED_CONSUMER.get()));
    }

    @Override
    public Admin getAdmin(Map<String, Object> config) {
        return Admin.create(config);
    }
}
