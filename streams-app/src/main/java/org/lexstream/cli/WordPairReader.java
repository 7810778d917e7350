package org.lexstream.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

/** Reads one pair of words from each line of standard input. */
final class WordPairReader {
    /** In order of precedence. Whitespace separates words only if a line has none of these, since terms contain spaces. */
    private static final List<String> COLUMN_SEPARATORS = List.of("\t", ";", ",");

    private WordPairReader() {}

    /**
     * Passes the words of each line to {@code handler}, and returns the exit code. A line that is neither blank nor a
     * pair in valid UTF-8 is also reported to {@code err}.
     */
    static int readPairs(PrintWriter out, PrintWriter err, Consumer<List<String>> handler) throws IOException {
        AtomicInteger exitCode = new AtomicInteger();
        StandardInput.forEachLine(out, (line, lineNumber) -> {
            List<String> words = splitWords(line.strip());
            try {
                StandardInput.checkDecoded(line, lineNumber);
                checkWordCount(words, lineNumber);
            } catch (BadInputException e) {
                err.println(e.getMessage());
                exitCode.set(1);
            }
            handler.accept(words);
        });
        return exitCode.get();
    }

    private static void checkWordCount(List<String> words, long lineNumber) {
        if (words.size() != 2 && !words.isEmpty()) {
            throw new BadInputException(
                    "line " + lineNumber + ": expected two words separated by a tab, but found " + words.size());
        }
    }

    /** Returns the first two columns of {@code line}, or all its words if it has no column separator. */
    private static List<String> splitWords(String line) {
        Stream<String> cells = COLUMN_SEPARATORS.stream()
                .filter(line::contains)
                .findFirst()
                .map(separator -> Arrays.stream(line.split(separator)).limit(2))
                .orElseGet(() -> Arrays.stream(line.split("\\h+")));
        return cells.map(cell -> Word.cleanText(cell).replaceFirst("^\"(.*)\"$", "$1"))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
