package org.lexstream.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Read access to one typed table. Scans follow the unsigned order of the encoded keys. */
public interface ReadOnlyTable<K, V> {
    @Nullable
    V get(K key);

    /** Tests for a key without decoding its value. */
    boolean contains(K key);

    /**
     * Visits the keys under {@code prefix} until {@code visitor} returns false.
     *
     * @param after the last key of an earlier scan to resume after, or null to start at the first key
     */
    void scan(KeyPrefix<K> prefix, @Nullable K after, BiPredicate<K, V> visitor);

    /** The prefix of all keys whose encoding starts with that of {@code key}, as a string starts with its prefix. */
    KeyPrefix<K> toPrefix(K key);

    default V getOrDefault(K key, V defaultValue) {
        V value = get(key);
        return value == null ? defaultValue : value;
    }

    default Optional<V> find(K key) {
        return Optional.ofNullable(get(key));
    }

    /** The first key under {@code prefix} that is greater than {@code after}, which need not be in the table. */
    default Optional<K> findNextKey(KeyPrefix<K> prefix, @Nullable K after) {
        List<K> keys = new ArrayList<>(1);
        scan(prefix, after, (key, _) -> {
            keys.add(key);
            return false;
        });
        return keys.stream().findFirst();
    }

    default void forEach(BiConsumer<K, V> visitor) {
        forEach(KeyPrefix.all(), visitor);
    }

    default void forEach(KeyPrefix<K> prefix, BiConsumer<K, V> visitor) {
        scan(prefix, null, (key, value) -> {
            visitor.accept(key, value);
            return true;
        });
    }

    /** Visits the keys under {@link #toPrefix toPrefix(start)}. */
    default void forEachStartingWith(K start, BiConsumer<K, V> visitor) {
        forEach(toPrefix(start), visitor);
    }
}
