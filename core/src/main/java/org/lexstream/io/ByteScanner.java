package org.lexstream.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches a byte array eight bytes at a time. */
public final class ByteScanner {
    private static final VarHandle LONG_VIEW =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** Multiplying by it moves the high bit of each byte into the highest byte. */
    private static final long GATHER_MULTIPLIER = 0x0002040810204081L;

    private ByteScanner() {}

    /** Returns the index of the first {@code value} in {@code [start, end)}, or {@code end}. */
    public static int findByte(byte[] data, int start, int end, char value) {
        for (int index = start; index < end; index += Long.BYTES) {
            long matches = matchBytes(readWord(data, index), value);
            if (matches != 0) {
                return Math.min(end, index + (Long.numberOfTrailingZeros(matches) >>> 3));
            }
        }
        return end;
    }

    /** Returns a mask in which bit i says whether {@code data[start + i]} is {@code value}, for {@code length} up to 64. */
    public static long findAll(byte[] data, int start, int length, char value) {
        long mask = 0;
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            mask |= (matchBytes(readWord(data, start + offset), value) * GATHER_MULTIPLIER >>> 56) << offset;
        }
        return mask & (-1L >>> -length);
    }

    /** Returns whether all bytes in {@code [start, end)} are below 128. */
    public static boolean isAscii(byte[] data, int start, int end) {
        long bits = 0;
        int index = start;
        for (; index + Long.BYTES < end; index += Long.BYTES) {
            bits |= readWord(data, index);
        }
        return index == end || ((bits | readWord(data, index) << -(Byte.SIZE * (end - index))) & HIGH_BITS) == 0;
    }

    /** Sets the high bit of each byte of {@code word} that equals {@code value}, and clears all other bits. */
    private static long matchBytes(long word, char value) {
        long difference = word ^ (LOW_BITS * value);
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** Bytes beyond the end of the array are read as 0. */
    private static long readWord(byte[] data, int index) {
        if (index + Long.BYTES <= data.length) {
            return (long) LONG_VIEW.get(data, index);
        }
        return (long) LONG_VIEW.get(Arrays.copyOfRange(data, index, index + Long.BYTES), 0);
    }
}
