package org.lexstream.topology.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.errors.TaskMigratedException;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.StoreMemory;

class ReplicaBackedStoreTest {
    private static final Bytes KEY = createKey("first");

    private final StoreMemory memory = new StoreMemory(64);
    private final KeyValueStore<Bytes, byte[]> localStore =
            Stores.inMemoryKeyValueStore("documents").get();
    private ReplicaStore replica;
    private ReplicaBackedStore store;

    @BeforeEach
    void openStores(@TempDir Path directory) {
        replica = ReplicaStore.openForWriting(directory, memory);
        store = new ReplicaBackedStore(localStore, replica);
    }

    @AfterEach
    void closeStores() {
        replica.close();
        memory.close();
    }

    @Test
    void readsItsOwnWritesWhileTheReplicaHoldsAnOlderVersion() {
        replicate(KEY, createValue(1));
        store.put(KEY, createValue(2));
        store.commit(Map.of());

        assertThat(store.get(KEY)).isEqualTo(createValue(2));
        assertThat(localStore.get(KEY)).hasSize(16);

        store.put(KEY, null);
        assertThat(store.get(KEY)).isNull();
    }

    @Test
    void scansReferencedAndRestoredRowsAfterARestart() {
        store.put(KEY, createValue(1));
        replicate(KEY, createValue(1));
        localStore.put(createKey("second"), createValue(2));

        List<byte[]> values = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> rows = new ReplicaBackedStore(localStore, replica).all()) {
            rows.forEachRemaining(row -> values.add(row.value));
        }

        assertThat(values).containsExactlyInAnyOrder(createValue(1), createValue(2));
    }

    @Test
    void refusesTheVersionOfAnotherInstance() {
        store.put(KEY, createValue(1));
        replicate(KEY, createValue(1));
        store.commit(Map.of());
        replicate(KEY, createValue(2));

        assertThatThrownBy(() -> store.get(KEY)).isInstanceOf(TaskMigratedException.class);
    }

    @Test
    void storesLocalRowsWhole() {
        Bytes key = Bytes.wrap(Tables.PENDING_DELTAS.encodeKey(0L));
        store.put(key, createValue(1));

        assertThat(localStore.get(key)).isEqualTo(createValue(1));
    }

    @Test
    void storesValuesWholeUntilALaggingReplicaCatchesUp() {
        byte[] backlog = new byte[ReplicaBackedStore.MAX_UNCONFIRMED_BYTES];
        store.put(createKey("backlog"), backlog);
        store.put(KEY, createValue(1));
        assertThat(localStore.get(KEY)).isEqualTo(createValue(1));

        replicate(createKey("backlog"), backlog);
        store.commit(Map.of());
        store.put(KEY, createValue(2));
        assertThat(localStore.get(KEY)).hasSize(16);
    }

    private void replicate(Bytes key, byte[] value) {
        replica.write(List.of(new ReplicaStore.Write(key.get(), value)));
    }

    private static Bytes createKey(String recordKey) {
        return Bytes.wrap(Tables.DOCUMENTS.encodeKey(DocumentKey.of(recordKey)));
    }

    private static byte[] createValue(int version) {
        byte[] value = new byte[ReplicaBackedStore.MIN_REFERENCED_BYTES];
        Arrays.fill(value, (byte) version);
        return value;
    }
}
