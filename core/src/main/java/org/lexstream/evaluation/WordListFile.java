package org.lexstream.evaluation;

import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

/** A named text file that is opened each time it is read. */
public record WordListFile(String name, Opener opener) {
    private static final Pattern SEPARATOR = Pattern.compile("[\t,;]");

    /** Opens a new reader over the file. */
    public interface Opener {
        Reader open() throws IOException;
    }

    /** Reads one word from each line, and normalizes it. */
    public Set<String> readWords() {
        Set<String> words = new HashSet<>();
        forEachLine((_, line) -> words.add(Word.normalize(line)));
        return words;
    }

    /**
     * Passes the cells of each line to {@code action}. Tabs, commas and semicolons separate cells, and double quotes
     * are removed.
     */
    void forEachRow(Consumer<List<String>> action) {
        forEachLine((_, line) -> action.accept(Arrays.stream(SEPARATOR.split(line.replace("\"", ""), -1))
                .map(String::strip)
                .toList()));
    }

    /** Passes each non-blank line to {@code action}, with its one-based number and without a byte-order mark. */
    void forEachLine(BiConsumer<Integer, String> action) {
        try (LineNumberReader lines = new LineNumberReader(opener.open())) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    action.accept(lines.getLineNumber(), line.startsWith("\uFEFF") ? line.substring(1) : line);
                }
            }
        } catch (IOException e) {
            throw new BadInputException(name + ": cannot be read as UTF-8 text (" + e + ")", e);
        }
    }
}
