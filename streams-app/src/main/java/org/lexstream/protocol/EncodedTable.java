package org.lexstream.protocol;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.ReadOnlyTable;

/** The rows of one table in a store of bytes, decoded on access. */
public class EncodedTable<K, V> implements ReadOnlyTable<K, V> {
    private final TableDefinition<K, V> definition;
    private final KeyValueReader store;

    public EncodedTable(TableDefinition<K, V> definition, KeyValueReader store) {
        this.definition = definition;
        this.store = store;
    }

    @Override
    public @Nullable V get(K key) {
        return definition.decodeValue(store.get(definition.encodeKey(key)));
    }

    @Override
    public boolean contains(K key) {
        return store.get(definition.encodeKey(key)) != null;
    }

    @Override
    public void scan(KeyPrefix<K> prefix, @Nullable K after, BiPredicate<K, V> visitor) {
        byte[] start = definition.prependCode(prefix.bytes());
        byte[] from = start;
        if (after != null) {
            // Appending a zero byte gives the smallest greater key.
            byte[] lastKey = definition.encodeKey(after);
            from = Arrays.copyOf(lastKey, lastKey.length + 1);
        }
        store.scan(
                start,
                from,
                (key, value) -> visitor.test(
                        definition.decodeKey(key), definition.valueCodec().decode(value)));
    }

    @Override
    public KeyPrefix<K> toPrefix(K key) {
        return new KeyPrefix<>(definition.keyCodec().encode(key));
    }
}
