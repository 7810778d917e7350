package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;

/**
 * A read cursor over a range of a byte array, in the encodings of {@link ByteSink}. Not thread-safe.
 *
 * <p>Bytes and varints are checked only against the end of the array; all other reads are checked against the end of
 * the range. Both checks throw {@link IndexOutOfBoundsException}.
 */
public final class ByteSource {
    private final byte[] data;
    private final int end;
    private int position;

    public ByteSource(byte[] data) {
        this(data, 0, data.length);
    }

    public ByteSource(byte[] data, int start, int end) {
        this.data = data;
        this.position = start;
        this.end = end;
    }

    public int readByte() {
        return data[position++] & 0xFF;
    }

    public int readVarint() {
        return (int) readVarlong();
    }

    /** Equivalent to {@link #readVarint}. See {@link ByteSink#writeIndex}. */
    public int readIndex() {
        if (position + 3 > data.length) {
            return readVarint();
        }
        int first = data[position];
        int second = data[position + 1];
        int third = data[position + 2];
        // A mask is -1 if its byte belongs to the value, and otherwise 0.
        int secondMask = first >> 7;
        int thirdMask = secondMask & (second >> 7);
        if ((third & thirdMask) < 0) {
            return readVarint();
        }
        position += 1 - secondMask - thirdMask;
        return (first & 0x7F) | ((second & 0x7F) << 7 & secondMask) | (third << 14 & thirdMask);
    }

    public long readVarlong() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = data[position++];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public long readZigZag() {
        long zigzag = readVarlong();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public int readInt() {
        return (int) ByteSink.INT_VIEW.get(data, skip(Integer.BYTES));
    }

    public long readLong() {
        return (long) ByteSink.LONG_VIEW.get(data, skip(Long.BYTES));
    }

    /** Consumes {@code length} bytes and returns a source over them, without copying. */
    public ByteSource readSlice(long length) {
        return new ByteSource(data, skip(length), position);
    }

    /** Consumes a varint length and that many bytes, and returns a source over the bytes. */
    public ByteSource readSection() {
        return readSlice(readVarint());
    }

    public String readString() {
        return readSection().decodeRemaining();
    }

    /** Decodes the remaining bytes as UTF-8, without advancing. Malformed input becomes U+FFFD. */
    public String decodeRemaining() {
        return new String(data, position, remaining(), UTF_8);
    }

    /** Like {@link #decodeRemaining}, but throws {@link BadInputException} for malformed UTF-8. */
    public String decodeRemainingStrictly() {
        try {
            return TextDecoder.checkDecoded(UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(data, position, remaining()))
                    .toString());
        } catch (CharacterCodingException e) {
            throw new BadInputException(TextDecoder.ENCODING_ERROR, e);
        }
    }

    /** Advances by {@code length} bytes and returns the previous position. */
    public int skip(long length) {
        int start = position;
        position += (int) Objects.checkIndex(length, remaining() + 1L);
        return start;
    }

    /** Returns an independent cursor over the same remaining bytes. */
    public ByteSource duplicate() {
        return new ByteSource(data, position, end);
    }

    public boolean hasRemaining() {
        return position < end;
    }

    public int remaining() {
        return end - position;
    }

    public int position() {
        return position;
    }

    public byte[] array() {
        return data;
    }
}
