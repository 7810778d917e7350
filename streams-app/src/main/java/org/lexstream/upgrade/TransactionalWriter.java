package org.lexstream.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;

/**
 * Makes every write of a {@link StateRewrite}, in transactions. All rewrites of a lexicon share one transactional id, so opening a
 * writer aborts the open transaction of a killed process and fences a concurrent one. Not thread-safe.
 */
final class TransactionalWriter implements AutoCloseable {
    private static final int MAX_RECORDS_PER_TRANSACTION = 500_000;
    private static final String TIMEOUT_KEY = "transaction.timeout.ms";
    /** The default of the broker's {@code transaction.max.timeout.ms}. */
    private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

    private final KafkaCluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private int uncommittedCount;

    TransactionalWriter(KafkaCluster cluster) {
        this.cluster = cluster;
        // The ACLs of a lexicon allow transactional ids that start with its application id and a hyphen.
        Map<String, Object> overrides =
                new HashMap<>(Map.of("transactional.id", cluster.getApplicationId() + "-upgrade"));
        // A timeout that the user has set for all clients is meant for the short transactions of Streams.
        if (!cluster.settings().getKafkaSettings().containsKey("producer." + TIMEOUT_KEY)) {
            overrides.put(TIMEOUT_KEY, (int) TRANSACTION_TIMEOUT.toMillis());
        }
        producer = cluster.createProducer(overrides);
    }

    /** Must be called once, before any write. */
    void fencePreviousWriter() {
        producer.initTransactions();
    }

    /** Writes a record, or a tombstone if {@code value} is null. {@link #commit} reports a failure. */
    void write(Topic topic, int partition, byte[] key, byte @Nullable [] value) {
        if (uncommittedCount == 0) {
            producer.beginTransaction();
        }
        uncommittedCount++;
        var _ = producer.send(new ProducerRecord<>(cluster.getTopicName(topic), partition, key, value));
    }

    void writeInput(Topic topic, String key, byte @Nullable [] value) {
        write(topic, Keys.partition(key, cluster.getPartitionCount(topic)), key.getBytes(UTF_8), value);
    }

    <K, V> void writeRow(Topic topic, int partition, TableDefinition<K, V> table, K key, V value) {
        write(topic, partition, table.encodeKey(key), table.encodeValue(value));
    }

    void writeManifest(Manifest manifest) {
        writeRow(Topic.SHARED, 0, Tables.MANIFEST, SingletonKey.KEY, manifest);
    }

    /** Bounds the size of a transaction whose writes need not be atomic. */
    void commitIfFull() {
        if (uncommittedCount >= MAX_RECORDS_PER_TRANSACTION) {
            commit();
        }
    }

    void commit() {
        if (uncommittedCount > 0) {
            producer.commitTransaction();
            uncommittedCount = 0;
        }
    }

    /** Commits the open transaction, which must not be empty, together with the offsets of the consumer group. */
    void commit(Map<TopicPartition, Long> groupOffsets) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        groupOffsets.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
        producer.sendOffsetsToTransaction(offsets, cluster.createGroupMetadata());
        commit();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
