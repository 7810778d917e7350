package org.lexstream.io;

import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Bounds the memory of a parser that holds one record at a time. It counts the parser's read-ahead too. */
public final class RecordLimitReader extends ProxyReader {
    public static final int MAX_RECORD_CHARS = 64 << 20;

    private long recordLength;

    public RecordLimitReader(Reader reader) {
        super(reader);
    }

    public void startRecord() {
        recordLength = 0;
    }

    @Override
    protected void afterRead(int charCount) {
        recordLength += Math.max(0, charCount);
        InputLimits.checkSize("a row or JSON value", recordLength, MAX_RECORD_CHARS, "characters");
    }
}
