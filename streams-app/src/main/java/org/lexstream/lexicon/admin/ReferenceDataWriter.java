package org.lexstream.lexicon.admin;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.ServiceException;
import org.lexstream.protocol.ReferencePosition;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;
import org.lexstream.replica.ReplicaReader;

/** Writes decisions or definitions to their input topic, and waits for their effect. Thread-safe. */
final class ReferenceDataWriter<V extends SpecificRecord> {
    private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration APPLY_TIMEOUT = Duration.ofMinutes(10);

    private final LexiconClient client;
    private final ReplicaReader replica;
    private final Topic topic;
    private final TableDefinition<String, V> table;

    /** {@code table} holds the records that the topology has accepted from {@code topic}. */
    ReferenceDataWriter(LexiconClient client, Topic topic, TableDefinition<String, V> table) {
        this.client = client;
        this.replica = client.getReplica();
        this.topic = topic;
        this.table = table;
    }

    /** Writes {@code values}, where null is a tombstone, and blocks until the replica has them. */
    void writeAll(Map<String, ? extends @Nullable V> values) throws InterruptedException {
        // Earlier sends of the caller must be in Kafka first.
        client.flush();
        Future<RecordMetadata> lastResult = null;
        for (String key : values.keySet()) {
            // The topic accepts plain Avro whatever the output encoding of the lexicon is.
            lastResult = client.sendRecord(topic, key, table.encodeValue(values.get(key)), List.of());
        }
        if (lastResult != null) {
            client.flush();
            long offset = client.getCluster().awaitResult(lastResult).offset();
            awaitCondition(() -> readPosition().offset() >= offset, READ_TIMEOUT, "no instance has read it");
        }
    }

    /** Blocks until every ranking task has applied all completed writes. */
    void awaitApplied() throws InterruptedException {
        long changeCount = readPosition().changeCount();
        int partitionCount = client.getCluster().settings().get(Settings.PARTITIONS);
        awaitCondition(
                () -> changeCount == 0
                        || Stream.of(
                                        Watermark.LIVE_REFERENCES,
                                        Watermark.APPLIED_REFERENCES,
                                        Watermark.APPLIED_ALIAS_REFERENCES)
                                .allMatch(watermark -> replica.hasReached(watermark, partitionCount, changeCount)),
                APPLY_TIMEOUT,
                "the lists do not reflect it yet");
    }

    private ReferencePosition readPosition() {
        return replica.getTable(Tables.REFERENCE_POSITIONS)
                .getOrDefault(topic.getName(""), new ReferencePosition(-1, 0));
    }

    private void awaitCondition(BooleanSupplier condition, Duration timeout, String stateAtTimeout)
            throws InterruptedException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        client.awaitCondition(condition, () -> {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new ServiceException(
                        "the change is written to %s and need not be repeated, but after %d s %s; see lexstream status"
                                .formatted(
                                        client.getCluster().getTopicName(topic), timeout.toSeconds(), stateAtTimeout));
            }
        });
    }
}
