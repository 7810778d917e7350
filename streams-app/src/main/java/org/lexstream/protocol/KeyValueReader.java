package org.lexstream.protocol;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ReadOnlyTable;

/** An ordered store of bytes that holds many tables, each under its one-byte code. */
public interface KeyValueReader {
    byte @Nullable [] get(byte[] key);

    /** Visits the keys that start with {@code prefix}, from {@code from} on, until {@code visitor} returns false. */
    void scan(byte[] prefix, byte[] from, BiPredicate<byte[], byte[]> visitor);

    default <K, V> ReadOnlyTable<K, V> getTable(TableDefinition<K, V> definition) {
        return new EncodedTable<>(definition, this);
    }
}
