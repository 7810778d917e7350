package org.lexstream.topology.support;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.EncodedTable;
import org.lexstream.protocol.KeyValueReader;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;

/** The tables of one task, all in one RocksDB store. Writes commit with the task's input offsets. */
public final class TaskTables {
    private final KeyValueStore<byte[], byte[]> store;
    private final KeyValueReader reader = new StoreReader();
    private final boolean replicasFollowChangelog;
    private final int partition;
    private final TaskOutput output;
    private final TaskScheduler scheduler;

    TaskTables(
            KeyValueStore<byte[], byte[]> store,
            ProcessorId id,
            int partition,
            TaskOutput output,
            TaskScheduler scheduler) {
        this.store = store;
        this.replicasFollowChangelog = id.hasReplicatedChangelog();
        this.partition = partition;
        this.output = output;
        this.scheduler = scheduler;
    }

    /** A table in the task's store. If it is replicated, its rows reach every replica too. */
    public <K, V> StateTable<K, V> open(TableDefinition<K, V> definition) {
        return new StoredTable<>(definition);
    }

    /** Writes a replicated table that the task never reads back, so its rows go to the replicas only. */
    public <K, V> TableWriter<K, V> openReplicaWriter(TableDefinition<K, V> definition) {
        return (key, value) -> sendToReplicas(definition.encodeKey(key), definition.encodeValue(value));
    }

    /** A named number of this task. */
    public StoredCounter openCounter(String name) {
        return new StoredCounter(open(Tables.COUNTERS), name);
    }

    /** The value that this task last gave to {@link #storeWatermark}. */
    public long getWatermark(Watermark watermark) {
        return open(Tables.WATERMARKS).getOrDefault(watermark.toKey(partition), 0L);
    }

    /** Writes a watermark that follows the rows written through {@link #open}, and requests a commit. */
    public void storeWatermark(Watermark watermark, long value) {
        writeWatermark(open(Tables.WATERMARKS), watermark, value);
    }

    /** Writes a watermark that follows the rows written through {@link #openReplicaWriter}, and requests a commit. */
    public void sendWatermark(Watermark watermark, long value) {
        writeWatermark(openReplicaWriter(Tables.WATERMARKS), watermark, value);
    }

    private void writeWatermark(TableWriter<Watermark.Key, Long> writer, Watermark watermark, long value) {
        writer.put(watermark.toKey(partition), value);
        scheduler.requestCommit();
    }

    private void sendToReplicas(byte[] key, byte @Nullable [] value) {
        output.forward(Topic.SHARED, new RoutingKey(partition, key), value);
    }

    private final class StoredTable<K, V> extends EncodedTable<K, V> implements StateTable<K, V> {
        private final TableDefinition<K, V> definition;

        StoredTable(TableDefinition<K, V> definition) {
            super(definition, reader);
            this.definition = definition;
        }

        @Override
        public void put(K key, @Nullable V value) {
            byte[] storedKey = definition.encodeKey(key);
            byte[] storedValue = definition.encodeValue(value);
            store.put(storedKey, storedValue);
            if (definition.replication() == TableDefinition.Replication.REPLICATED && !replicasFollowChangelog) {
                sendToReplicas(storedKey, storedValue);
            }
        }
    }

    private final class StoreReader implements KeyValueReader {
        @Override
        public byte @Nullable [] get(byte[] key) {
            return store.get(key);
        }

        @Override
        public void scan(byte[] prefix, byte[] from, BiPredicate<byte[], byte[]> visitor) {
            // Streams' ranges include their end, which is the first key after the prefix.
            byte[] end = findSuccessor(prefix);
            try (KeyValueIterator<byte[], byte[]> rows = store.range(from, end)) {
                while (rows.hasNext()) {
                    KeyValue<byte[], byte[]> row = rows.next();
                    if (Arrays.equals(row.key, end) || !visitor.test(row.key, row.value)) {
                        return;
                    }
                }
            }
        }

        /** The smallest key above all that start with {@code prefix}. It exists, since no table code is 0xFF. */
        private static byte[] findSuccessor(byte[] prefix) {
            int length = prefix.length;
            while (prefix[length - 1] == (byte) 0xFF) {
                length--;
            }
            byte[] successor = Arrays.copyOf(prefix, length);
            successor[length - 1]++;
            return successor;
        }
    }
}
