package org.lexstream.topology.support;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.internals.WrappedStateStore;
import org.jspecify.annotations.Nullable;

/**
 * A RocksDB store that commits its writes only after the Kafka transaction of its thread has committed.
 *
 * <p>At shutdown and at revocation, Streams 4.4 commits the stores even if the transaction has failed. They would keep
 * the aborted writes, and then process the same input again. A store that skips a commit restores from its changelog.
 */
public class GuardedStore extends WrappedStateStore<KeyValueStore<Bytes, byte[]>, Bytes, byte[]>
        implements KeyValueStore<Bytes, byte[]> {
    /** Streams gives a store no reference to the producer of its thread. */
    private static final ThreadLocal<Boolean> HAS_UNCOMMITTED_TRANSACTION = ThreadLocal.withInitial(() -> false);

    public GuardedStore(KeyValueStore<Bytes, byte[]> store) {
        super(store);
    }

    /** Supplies the RocksDB stores named {@code name}, each passed through {@code wrapper}. */
    public static KeyValueBytesStoreSupplier createSupplier(
            String name, UnaryOperator<KeyValueStore<Bytes, byte[]>> wrapper) {
        KeyValueBytesStoreSupplier supplier = Stores.persistentKeyValueStore(name);
        return new KeyValueBytesStoreSupplier() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public KeyValueStore<Bytes, byte[]> get() {
                return wrapper.apply(supplier.get());
            }

            @Override
            public String metricsScope() {
                return supplier.metricsScope();
            }
        };
    }

    /** The producer of a stream thread calls it with true before it begins a transaction, and with false after its commit. */
    public static void setUncommittedTransaction(boolean isUncommitted) {
        HAS_UNCOMMITTED_TRANSACTION.set(isUncommitted);
    }

    @Override
    public void commit(Map<TopicPartition, Long> changelogOffsets) {
        if (!HAS_UNCOMMITTED_TRANSACTION.get()) {
            super.commit(changelogOffsets);
        }
    }

    @Override
    public void put(Bytes key, byte @Nullable [] value) {
        wrapped().put(key, value);
    }

    @Override
    public byte @Nullable [] get(Bytes key) {
        return wrapped().get(key);
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> range(@Nullable Bytes from, @Nullable Bytes to) {
        return wrapped().range(from, to);
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> all() {
        return range(null, null);
    }

    @Override
    public byte @Nullable [] putIfAbsent(Bytes key, byte[] value) {
        byte[] previous = get(key);
        if (previous == null) {
            put(key, value);
        }
        return previous;
    }

    @Override
    public void putAll(List<KeyValue<Bytes, byte[]>> rows) {
        rows.forEach(row -> put(row.key, row.value));
    }

    @Override
    public byte @Nullable [] delete(Bytes key) {
        byte[] previous = get(key);
        put(key, null);
        return previous;
    }

    @Override
    public long approximateNumEntries() {
        return wrapped().approximateNumEntries();
    }
}
