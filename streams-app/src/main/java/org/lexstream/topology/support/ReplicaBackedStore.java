package org.lexstream.topology.support;

import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.errors.TaskMigratedException;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSink;
import org.lexstream.io.Hashes;
import org.lexstream.protocol.KeyValueReader;
import org.lexstream.protocol.Tables;

/**
 * Keeps a store from holding a second local copy of the large rows that the replica copies from its changelog. It sits
 * below the changelog, which still gets every value, and stores a reference: a marker and the hash of the value. A read
 * takes the value from the replica, or from the heap until the replica has it. Restored rows are stored whole.
 */
final class ReplicaBackedStore extends GuardedStore {
    static final int MIN_REFERENCED_BYTES = 512;

    /** Beyond this backlog of the replica, values are stored whole. */
    static final int MAX_UNCONFIRMED_BYTES = 32 << 20;

    private static final byte[] MARKER = {-1, -1, 'r', 'e', 'f', -1, -1, -1};
    private static final int REFERENCE_BYTES = MARKER.length + Long.BYTES;
    private static final Duration REPLICA_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration RETRY_DELAY = Duration.ofMillis(5);

    private final KeyValueReader replica;

    /** The referenced values that the replica was not seen to hold yet, oldest first. */
    private final SequencedMap<Bytes, byte[]> unconfirmedValues = new LinkedHashMap<>();

    private long unconfirmedBytes;

    ReplicaBackedStore(KeyValueStore<Bytes, byte[]> store, KeyValueReader replica) {
        super(store);
        this.replica = replica;
    }

    @Override
    public void put(Bytes key, byte @Nullable [] value) {
        removeUnconfirmedValue(key);
        if (value != null
                && value.length >= MIN_REFERENCED_BYTES
                && unconfirmedBytes < MAX_UNCONFIRMED_BYTES
                && Tables.isReplicated(key.get())) {
            unconfirmedValues.put(key, value);
            unconfirmedBytes += value.length;
            wrapped().put(key, createReference(value));
        } else {
            wrapped().put(key, value);
        }
    }

    private void removeUnconfirmedValue(Bytes key) {
        byte[] value = unconfirmedValues.remove(key);
        unconfirmedBytes -= value == null ? 0 : value.length;
    }

    private static byte[] createReference(byte[] value) {
        return new ByteSink()
                .writeBytes(MARKER)
                .writeLong(Hashes.of(value, 0, value.length))
                .toArray();
    }

    @Override
    public byte @Nullable [] get(Bytes key) {
        byte[] stored = wrapped().get(key);
        return stored == null ? null : resolveValue(key, stored);
    }

    private byte[] resolveValue(Bytes key, byte[] stored) {
        if (stored.length != REFERENCE_BYTES
                || !Arrays.equals(stored, 0, MARKER.length, MARKER, 0, MARKER.length)
                || !Tables.isReplicated(key.get())) {
            return stored;
        }
        byte[] value = unconfirmedValues.get(key);
        return value == null ? readReplica(key, stored) : value;
    }

    /**
     * The replica is behind if the store was reopened just after a commit, and ahead if the task has moved without this
     * instance noticing. In both cases it is safe to abort the transaction and join the group again.
     */
    private byte[] readReplica(Bytes key, byte[] reference) {
        long deadlineNanos = System.nanoTime() + REPLICA_TIMEOUT.toNanos();
        do {
            byte[] value = replica.get(key.get());
            if (value != null && Arrays.equals(createReference(value), reference)) {
                return value;
            }
            LockSupport.parkNanos(RETRY_DELAY.toNanos());
        } while (System.nanoTime() - deadlineNanos < 0);
        throw new TaskMigratedException("the replica holds another version of a row of the store %s after %d s"
                .formatted(name(), REPLICA_TIMEOUT.toSeconds()));
    }

    @Override
    public void commit(Map<TopicPartition, Long> changelogOffsets) {
        super.commit(changelogOffsets);
        while (!unconfirmedValues.isEmpty()) {
            Map.Entry<Bytes, byte[]> oldest = unconfirmedValues.firstEntry();
            if (!Arrays.equals(replica.get(oldest.getKey().get()), oldest.getValue())) {
                return;
            }
            removeUnconfirmedValue(oldest.getKey());
        }
    }

    /** Streams calls it when the task becomes a standby. */
    @Override
    public void clearCache() {
        unconfirmedValues.clear();
        unconfirmedBytes = 0;
    }

    /** Streams reopens the same instance after an aborted transaction. */
    @Override
    public void close() {
        clearCache();
        super.close();
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> range(@Nullable Bytes from, @Nullable Bytes to) {
        KeyValueIterator<Bytes, byte[]> rows = wrapped().range(from, to);
        return new KeyValueIterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public KeyValue<Bytes, byte[]> next() {
                KeyValue<Bytes, byte[]> row = rows.next();
                return KeyValue.pair(row.key, resolveValue(row.key, row.value));
            }

            @Override
            public Bytes peekNextKey() {
                return rows.peekNextKey();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
