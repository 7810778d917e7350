package org.lexstream.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.ObjLongConsumer;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;

/** Reads standard input line by line, in UTF-8 or in the charset of its byte order mark. */
final class StandardInput {
    private StandardInput() {}

    /**
     * Passes each line and its 1-based number to {@code handler}. Flushes {@code out} whenever no input is pending,
     * because an interactive caller waits for a result before it sends the next line.
     */
    static void forEachLine(PrintWriter out, ObjLongConsumer<String> handler) throws IOException {
        BufferedReader lines = new BufferedReader(TextDecoder.openInteractiveReader(System.in));
        long lineNumber = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            handler.accept(line, ++lineNumber);
            if (!lines.ready()) {
                out.flush();
            }
        }
    }

    /** Returns {@code line}, or throws {@link BadInputException} if it was decoded from invalid bytes. */
    static String checkDecoded(String line, long lineNumber) {
        if (TextDecoder.findInvalidBytes(line) >= 0) {
            throw new BadInputException("line " + lineNumber + " of standard input is not valid UTF-8");
        }
        return line;
    }
}
