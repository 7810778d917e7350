package org.lexstream.protocol;

import com.github.luben.zstd.Zstd;
import java.util.Arrays;
import org.lexstream.io.BinaryCodec;

/**
 * Stores the large values of another codec as zstd frames, and the others unchanged. A value is compressed once for its
 * store, its topic and every replica.
 */
record CompressingCodec<T>(BinaryCodec<T> codec) implements BinaryCodec<T> {
    private static final byte[] FRAME_MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};
    private static final int LEVEL = 1;

    /** Below this size, compression saves little and takes much longer for each byte. */
    private static final int MIN_COMPRESSED_BYTES = 4096;

    @Override
    public byte[] encode(T value) {
        byte[] bytes = codec.encode(value);
        return bytes.length >= MIN_COMPRESSED_BYTES || isFrame(bytes) ? Zstd.compress(bytes, LEVEL) : bytes;
    }

    @Override
    public T decode(byte[] stored) {
        return codec.decode(isFrame(stored) ? Zstd.decompress(stored) : stored);
    }

    private static boolean isFrame(byte[] bytes) {
        return Arrays.equals(bytes, 0, Math.min(bytes.length, FRAME_MAGIC.length), FRAME_MAGIC, 0, FRAME_MAGIC.length);
    }
}
