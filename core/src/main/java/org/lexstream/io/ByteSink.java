package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable output buffer for binary formats, read by {@link ByteSource}. Big-endian. Not thread-safe. */
public final class ByteSink {
    static final VarHandle LONG_VIEW = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INT_VIEW = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private static final int MAX_VARINT_BYTES = 10;

    /** The number of bytes that {@link #writeAvroBytes} copies for a short string, whatever its length. */
    public static final int SHORT_COPY_BYTES = 2 * Long.BYTES;

    private byte[] data = new byte[64];
    private int size;

    public ByteSink writeByte(int value) {
        ensureCapacity(1);
        data[size++] = (byte) value;
        return this;
    }

    /** Writes unsigned LEB128: 7 bits per byte, least significant first. A negative value takes 10 bytes. */
    public ByteSink writeVarint(long value) {
        ensureCapacity(MAX_VARINT_BYTES);
        while ((value & ~0x7FL) != 0) {
            data[size++] = (byte) (value | 0x80);
            value >>>= 7;
        }
        data[size++] = (byte) value;
        return this;
    }

    /**
     * Equivalent to {@link #writeVarint}, with no branch on the length of a value below 2^21. It is faster where the length is
     * unpredictable, as that of a lemma's index is.
     */
    public ByteSink writeIndex(int value) {
        if (value >>> 21 != 0) {
            return writeVarint(value);
        }
        ensureCapacity(3);
        int hasSecond = (0x7F - value) >>> 31;
        int hasThird = (0x3FFF - value) >>> 31;
        data[size] = (byte) ((value & 0x7F) | hasSecond << 7);
        data[size + 1] = (byte) ((value >>> 7 & 0x7F) | hasThird << 7);
        data[size + 2] = (byte) (value >>> 14);
        size += 1 + hasSecond + hasThird;
        return this;
    }

    /** Writes a zigzag varint, which is also Avro's encoding of int and long. */
    public ByteSink writeZigZag(long value) {
        return writeVarint((value << 1) ^ (value >> 63));
    }

    public ByteSink writeInt(int value) {
        ensureCapacity(Integer.BYTES);
        INT_VIEW.set(data, size, value);
        size += Integer.BYTES;
        return this;
    }

    public ByteSink writeLong(long value) {
        ensureCapacity(Long.BYTES);
        LONG_VIEW.set(data, size, value);
        size += Long.BYTES;
        return this;
    }

    public ByteSink writeBytes(byte[] bytes, int offset, int length) {
        ensureCapacity(length);
        System.arraycopy(bytes, offset, data, size, length);
        size += length;
        return this;
    }

    /** Writes a zigzag length and the bytes, which is Avro's encoding of a string. A short one takes no branch on its length. */
    public ByteSink writeAvroBytes(byte[] bytes, int offset, int length) {
        if (length > SHORT_COPY_BYTES || offset + SHORT_COPY_BYTES > bytes.length) {
            return writeZigZag(length).writeBytes(bytes, offset, length);
        }
        ensureCapacity(1 + SHORT_COPY_BYTES);
        data[size] = (byte) (length << 1);
        LONG_VIEW.set(data, size + 1, (long) LONG_VIEW.get(bytes, offset));
        LONG_VIEW.set(data, size + 1 + Long.BYTES, (long) LONG_VIEW.get(bytes, offset + Long.BYTES));
        size += 1 + length;
        return this;
    }

    public ByteSink writeBytes(byte[] bytes) {
        return writeBytes(bytes, 0, bytes.length);
    }

    public ByteSink writeBytes(ByteSink other) {
        return writeBytes(other.data, 0, other.size);
    }

    /** Copies the remaining bytes of {@code source} without advancing it. */
    public ByteSink writeBytes(ByteSource source) {
        return writeBytes(source.array(), source.position(), source.remaining());
    }

    /** Writes a section: a varint length, then the bytes. See {@link ByteSource#readSection}. */
    public ByteSink writeSection(ByteSink other) {
        return writeVarint(other.size).writeBytes(other);
    }

    public ByteSink writeSection(ByteSource source) {
        return writeVarint(source.remaining()).writeBytes(source);
    }

    public ByteSink writeSection(byte[] bytes) {
        return writeVarint(bytes.length).writeBytes(bytes);
    }

    /** Writes {@code text} as a section in UTF-8. */
    public ByteSink writeString(String text) {
        return writeSection(text.getBytes(UTF_8));
    }

    public int size() {
        return size;
    }

    public ByteSink clear() {
        size = 0;
        return this;
    }

    /** Returns the backing array without copying. Its first {@link #size} bytes are valid until the next write. */
    public byte[] array() {
        return data;
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, size);
    }

    private void ensureCapacity(int additionalBytes) {
        if (size + additionalBytes > data.length) {
            data = ByteArrays.grow(data, size + additionalBytes);
        }
    }
}
