package org.lexstream.io;

/** The leading bytes of some encoded keys of type {@code K}. The type of the key creates it. */
@SuppressWarnings("UnusedTypeParameter") // K ties a prefix to the tables that it applies to.
public record KeyPrefix<K>(byte[] bytes) {
    /** The prefix of every key. */
    public static <K> KeyPrefix<K> all() {
        return new KeyPrefix<>(new byte[0]);
    }
}
