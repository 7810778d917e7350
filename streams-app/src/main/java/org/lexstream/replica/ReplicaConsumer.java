package org.lexstream.replica;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.io.Hashes;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaStore.Write;

/**
 * Copies the committed records of the replicated topics into the replica. Offsets are written atomically with the rows,
 * so a crash repeats and skips nothing. One thread polls; any thread may call {@link #wakeup}.
 */
public final class ReplicaConsumer implements AutoCloseable {
    /** The key in {@link Tables#REPLICA_POSITIONS} of the hash that identifies the topics. No partition has this name. */
    private static final String SOURCE_KEY = "source";

    private final Consumer<byte[], byte[]> consumer;
    private final ReplicaStore store;
    private final List<TopicPartition> partitions;

    /**
     * Positions {@code consumer}, which must read committed records only, at the offsets that {@code store} holds.
     *
     * @param sourceId identifies the topics; a replica with a different source id is cleared
     */
    public ReplicaConsumer(
            Consumer<byte[], byte[]> consumer, List<TopicPartition> partitions, String sourceId, ReplicaStore store) {
        this.consumer = consumer;
        this.store = store;
        this.partitions = partitions;
        consumer.assign(partitions);
        if (readPosition(SOURCE_KEY) != Hashes.of(sourceId)) {
            store.clear();
            store.write(List.of(createPositionWrite(SOURCE_KEY, Hashes.of(sourceId))));
        }
        for (TopicPartition partition : partitions) {
            long offset = readPosition(partition.toString());
            if (offset == 0) {
                consumer.seekToBeginning(List.of(partition));
            } else {
                consumer.seek(partition, offset);
            }
        }
    }

    /** Copies everything that is committed when the call starts. */
    public void catchUp() {
        consumer.endOffsets(partitions).forEach((partition, endOffset) -> {
            while (consumer.position(partition) < endOffset) {
                poll(Duration.ofMillis(20));
            }
        });
    }

    /** Copies the rows that have arrived, and returns them. */
    public List<Write> poll(Duration timeout) {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(timeout);
        List<Write> rows = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (Tables.isReplicated(record.key())) {
                rows.add(new Write(record.key(), record.value()));
            }
        }
        if (!records.isEmpty()) {
            List<Write> batch = new ArrayList<>(rows);
            records.nextOffsets()
                    .forEach((partition, next) -> batch.add(createPositionWrite(partition.toString(), next.offset())));
            store.write(batch);
        }
        return rows;
    }

    /** Makes the polling thread throw WakeupException. */
    public void wakeup() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private long readPosition(String key) {
        return store.getTable(Tables.REPLICA_POSITIONS).getOrDefault(key, 0L);
    }

    private static Write createPositionWrite(String key, long position) {
        return Write.of(Tables.REPLICA_POSITIONS, key, position);
    }
}
