package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.List;

/** Splits a long text, preferably at paragraph boundaries, into parts that each fit in one record after annotation. */
final class TextSplitter {
    /** The maximum length in chars of an unsplit article. It fits in one record at 3 bytes per char. */
    static final int MAX_UNSPLIT_LENGTH = 250_000;

    static final int MAX_PART_LENGTH = 50_000;

    /** In order of preference. */
    private static final List<String> SEPARATORS = List.of("\n\n", "\n\r\n", ".\n", ".\r\n", ". ", "\n", " ");

    interface PartConsumer {
        void accept(String text, int partNumber, boolean isLast);
    }

    private TextSplitter() {}

    static void split(Reader text, PartConsumer consumer) throws IOException {
        CharBuffer buffer = CharBuffer.allocate(MAX_PART_LENGTH);
        int partNumber = 1;
        while (text.read(buffer) >= 0) {
            if (!buffer.hasRemaining()) {
                String window = buffer.flip().toString();
                int splitIndex = findSplitIndex(window);
                consumer.accept(window.substring(0, splitIndex), partNumber, false);
                partNumber++;
                buffer.position(splitIndex).compact();
            }
        }
        consumer.accept(buffer.flip().toString(), partNumber, true);
    }

    /** Returns the end of the preferred separator in the second half of {@code text}, or else the last code point boundary. */
    private static int findSplitIndex(String text) {
        for (String separator : SEPARATORS) {
            int index = text.lastIndexOf(separator);
            if (index > text.length() / 2) {
                return index + separator.length();
            }
        }
        return text.offsetByCodePoints(text.length(), -1);
    }
}
