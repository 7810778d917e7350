package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.lexstream.io.ByteScanner;
import org.lexstream.io.ByteSource;

/** The columns of one token line, as ranges of its bytes. A column that the line lacks is empty. Not thread-safe. */
final class ConllLine {
    static final int COLUMN_COUNT = 10;
    static final int ID = 0;
    static final int FORM = 1;
    static final int LEMMA = 2;
    static final int UPOS = 3;
    static final int XPOS = 4;
    static final int HEAD = 6;
    static final int DEPREL = 7;
    private static final int MISC = 9;
    private static final int MAX_NUMBER_DIGITS = 9;
    private static final byte[] NO_SPACE_AFTER = "SpaceAfter=No".getBytes(UTF_8);

    /** Column c spans {@code tabOffsets[c] + 1} (inclusive) to {@code tabOffsets[c + 1]} (exclusive). */
    private final int[] tabOffsets = new int[COLUMN_COUNT + 1];

    private byte[] bytes = new byte[0];

    /** Makes {@code line} the current line, and returns its number of columns. Throws if it is not UTF-8. */
    int split(ByteSource line) {
        bytes = line.array();
        int end = line.position() + line.remaining();
        if (!ByteScanner.isAscii(bytes, line.position(), end)) {
            line.decodeRemainingStrictly();
        }
        int columnCount = 1;
        tabOffsets[0] = line.position() - 1;
        for (int start = line.position(); start < end; start += Long.SIZE) {
            long tabs = ByteScanner.findAll(bytes, start, Math.min(Long.SIZE, end - start), '\t');
            for (; tabs != 0; tabs &= tabs - 1) {
                tabOffsets[Math.min(COLUMN_COUNT, columnCount++)] = start + Long.numberOfTrailingZeros(tabs);
            }
        }
        for (int column = Math.min(columnCount, COLUMN_COUNT); column <= COLUMN_COUNT; column++) {
            tabOffsets[column] = end;
        }
        return columnCount;
    }

    byte[] getBytes() {
        return bytes;
    }

    int getStart(int column) {
        return tabOffsets[column] + 1;
    }

    int getEnd(int column) {
        return tabOffsets[column + 1];
    }

    int getLength(int column) {
        return Math.max(0, getEnd(column) - getStart(column));
    }

    /** Returns whether {@code column} is neither empty nor an underscore. */
    boolean hasValue(int column) {
        int length = getLength(column);
        return length > 1 || (length == 1 && bytes[getStart(column)] != '_');
    }

    String getText(int column) {
        return new String(bytes, getEnd(column) - getLength(column), getLength(column), UTF_8);
    }

    /** Returns the value of {@code column} as a non-negative integer, or -1 if it is not one. */
    int parseNumber(int column) {
        if (getLength(column) < 1 || getLength(column) > MAX_NUMBER_DIGITS) {
            return -1;
        }
        int value = 0;
        for (int i = getStart(column); i < getEnd(column); i++) {
            if (bytes[i] < '0' || bytes[i] > '9') {
                return -1;
            }
            value = 10 * value + bytes[i] - '0';
        }
        return value;
    }

    boolean hasNoSpaceAfter() {
        for (int i = getStart(MISC); i + NO_SPACE_AFTER.length <= getEnd(MISC); i++) {
            if (bytes[i] == 'S'
                    && Arrays.equals(bytes, i, i + NO_SPACE_AFTER.length, NO_SPACE_AFTER, 0, NO_SPACE_AFTER.length)) {
                return true;
            }
        }
        return false;
    }
}
