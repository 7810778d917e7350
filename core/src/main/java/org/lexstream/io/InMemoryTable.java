package org.lexstream.io;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A {@link StateTable} on the heap, for running the algorithms without Kafka. Not thread-safe. */
public final class InMemoryTable<K, V> implements StateTable<K, V> {
    private final NavigableMap<byte[], V> rows = new TreeMap<>(Arrays::compareUnsigned);
    private final BinaryCodec<K> keyCodec;

    public InMemoryTable(BinaryCodec<K> keyCodec) {
        this.keyCodec = keyCodec;
    }

    @Override
    public @Nullable V get(K key) {
        return rows.get(keyCodec.encode(key));
    }

    @Override
    public boolean contains(K key) {
        return get(key) != null;
    }

    @Override
    public void scan(KeyPrefix<K> prefix, @Nullable K after, BiPredicate<K, V> visitor) {
        byte[] start = prefix.bytes();
        Map<byte[], V> tail = after == null ? rows.tailMap(start, true) : rows.tailMap(keyCodec.encode(after), false);
        for (Map.Entry<byte[], V> row : tail.entrySet()) {
            byte[] key = row.getKey();
            boolean hasPrefix =
                    key.length >= start.length && Arrays.equals(key, 0, start.length, start, 0, start.length);
            if (!hasPrefix || !visitor.test(keyCodec.decode(key), row.getValue())) {
                return;
            }
        }
    }

    @Override
    public KeyPrefix<K> toPrefix(K key) {
        return new KeyPrefix<>(keyCodec.encode(key));
    }

    @Override
    public void put(K key, @Nullable V value) {
        if (value == null) {
            rows.remove(keyCodec.encode(key));
        } else {
            rows.put(keyCodec.encode(key), value);
        }
    }
}
