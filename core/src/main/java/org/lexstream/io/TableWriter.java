package org.lexstream.io;

import org.jspecify.annotations.Nullable;

/** Write access to one typed table. */
public interface TableWriter<K, V> {
    /** Writes a row; a null {@code value} deletes it. */
    void put(K key, @Nullable V value);

    default void delete(K key) {
        put(key, null);
    }
}
