package org.lexstream.protocol;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BinaryCodec;

/**
 * The stored format of one table. A stored key is {@code code} followed by the encoded key.
 *
 * @param code identifies the table in every store, changelog and replica; it never changes and is never reused
 */
public record TableDefinition<K, V>(
        char code, Replication replication, BinaryCodec<K> keyCodec, BinaryCodec<V> valueCodec) {
    /** Where the rows of a table can be read. */
    public enum Replication {
        /** Only in the task that writes them. */
        LOCAL,
        /** In the replica of every process, once they are committed. */
        REPLICATED
    }

    public byte[] encodeKey(K key) {
        return prependCode(keyCodec.encode(key));
    }

    public K decodeKey(byte[] storedKey) {
        return keyCodec.decode(Arrays.copyOfRange(storedKey, 1, storedKey.length));
    }

    /** Null, a tombstone, stays null. */
    public byte @Nullable [] encodeValue(@Nullable V value) {
        return value == null ? null : valueCodec.encode(value);
    }

    /** Null, a tombstone, stays null. */
    public @Nullable V decodeValue(byte @Nullable [] bytes) {
        return bytes == null ? null : valueCodec.decode(bytes);
    }

    public boolean ownsKey(byte[] storedKey) {
        return storedKey[0] == code;
    }

    /** The same rows under another value codec, such as one that decodes only the first fields. */
    public <W> TableDefinition<K, W> withValueCodec(BinaryCodec<W> codec) {
        return new TableDefinition<>(code, replication, keyCodec, codec);
    }

    /** The same rows with their values left encoded. */
    public TableDefinition<K, byte[]> withRawValues() {
        return withValueCodec(BinaryCodec.BYTES);
    }

    byte[] prependCode(byte[] bytes) {
        byte[] stored = new byte[bytes.length + 1];
        stored[0] = (byte) code;
        System.arraycopy(bytes, 0, stored, 1, bytes.length);
        return stored;
    }
}
