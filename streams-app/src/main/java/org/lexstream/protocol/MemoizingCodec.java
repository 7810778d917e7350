package org.lexstream.protocol;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BinaryCodec;

/** Remembers the last value that another codec decoded. For an immutable row that is read far more often than written. */
final class MemoizingCodec<T> implements BinaryCodec<T> {
    private final BinaryCodec<T> codec;
    private volatile Map.@Nullable Entry<byte[], T> last;

    MemoizingCodec(BinaryCodec<T> codec) {
        this.codec = codec;
    }

    @Override
    public byte[] encode(T value) {
        return codec.encode(value);
    }

    @Override
    public T decode(byte[] stored) {
        Map.Entry<byte[], T> entry = last;
        if (entry == null || !Arrays.equals(entry.getKey(), stored)) {
            entry = Map.entry(stored, codec.decode(stored));
            last = entry;
        }
        return entry.getValue();
    }
}
