package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Reads the lines of a stream as slices of one buffer. Strips line terminators, trailing spaces and tabs, and a UTF-8
 * byte order mark at the start of any line, which concatenated files contain. Not thread-safe.
 */
public final class ByteLineReader {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private static final int INITIAL_BUFFER_BYTES = 1 << 17;

    private final InputStream in;
    private final int maxLineBytes;
    private byte[] buffer;
    private int lineStart;
    private int lineEnd;
    private int nextLineStart;
    private int bufferLimit;
    private long lineNumber;
    private boolean isOverlong;

    /** {@code maxLineBytes} includes the terminator. */
    public ByteLineReader(InputStream in, int maxLineBytes) {
        this(in, new byte[INITIAL_BUFFER_BYTES], maxLineBytes);
    }

    /** Reuses {@code buffer}, whose length limits the length of a line, including its terminator. */
    public ByteLineReader(InputStream in, byte[] buffer) {
        this(in, buffer, buffer.length);
    }

    private ByteLineReader(InputStream in, byte[] buffer, int maxLineBytes) {
        this.in = in;
        this.buffer = buffer;
        this.maxLineBytes = maxLineBytes;
    }

    /** Advances to the next line. Returns false at the end of the stream. */
    public boolean nextLine() throws IOException {
        isOverlong = false;
        lineStart = nextLineStart;
        lineEnd = lineStart;
        while (true) {
            lineEnd = ByteScanner.findByte(buffer, lineEnd, bufferLimit, '\n');
            if (lineEnd < bufferLimit || !fillBuffer()) {
                break;
            }
        }
        boolean hasLine = lineEnd < bufferLimit || lineEnd > lineStart || isOverlong;
        nextLineStart = Math.min(lineEnd + 1, bufferLimit);
        lineNumber++;
        while (lineEnd > lineStart
                && (buffer[lineEnd - 1] == '\r' || buffer[lineEnd - 1] == ' ' || buffer[lineEnd - 1] == '\t')) {
            lineEnd--;
        }
        if (lineEnd - lineStart >= 3
                && buffer[lineStart] == BYTE_ORDER_MARK[0]
                && Arrays.equals(buffer, lineStart, lineStart + 3, BYTE_ORDER_MARK, 0, 3)) {
            lineStart += 3;
        }
        return hasLine;
    }

    /** Moves the partial line to index 0, or discards it if it fills the buffer. Returns false at the end of the stream. */
    private boolean fillBuffer() throws IOException {
        if (lineEnd - lineStart == buffer.length && buffer.length < maxLineBytes) {
            buffer = Arrays.copyOf(buffer, Math.min(maxLineBytes, 2 * buffer.length));
        } else if (lineEnd - lineStart == buffer.length) {
            isOverlong = true;
            lineStart = lineEnd;
        }
        System.arraycopy(buffer, lineStart, buffer, 0, lineEnd - lineStart);
        lineEnd -= lineStart;
        lineStart = 0;
        int readCount = in.read(buffer, lineEnd, buffer.length - lineEnd);
        bufferLimit = lineEnd + Math.max(0, readCount);
        return readCount >= 0;
    }

    /**
     * Returns the current line, valid until the next call of {@link #nextLine}.
     *
     * @throws BadInputException if the line exceeds the buffer, or the stream has CR line terminators
     */
    public ByteSource getLine() {
        if (lineNumber == 1 && containsByte('\0')) {
            throw new BadInputException(TextDecoder.ENCODING_ERROR);
        } else if (lineNumber == 1 && containsByte('\r')) {
            throw new BadInputException("the lines end with a carriage return alone; save the file with LF or CRLF");
        }
        InputLimits.checkSize("the line", isOverlong ? Long.MAX_VALUE : 0, buffer.length, "bytes");
        return new ByteSource(buffer, lineStart, lineEnd);
    }

    private boolean containsByte(char value) {
        return ByteScanner.findByte(buffer, lineStart, lineEnd, value) < lineEnd;
    }

    /** Returns the 1-based number of the current line. */
    public long getLineNumber() {
        return lineNumber;
    }
}
