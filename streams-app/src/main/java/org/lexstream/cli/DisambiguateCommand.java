package org.lexstream.cli;

import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;
import org.lexstream.lexicon.query.Disambiguator;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Tags words in sentences read from standard input. */
@Command(
        description = "Read a word, a tab and a sentence per line from standard input, and print the word, the id of"
                + " its sense and a confidence from 0 to 1. Both are empty if the word has no senses.")
final class DisambiguateCommand extends LexiconCommand {
    private static final Pattern TAB = Pattern.compile("\t");
    private static final Pattern SPACES = Pattern.compile("\\h+");

    /** Bounds the reasons that are remembered, so that each is reported once. */
    private static final int MAX_REPORTED_REASONS = 1_000;

    @Option(
            names = "--pos",
            description = "The word class: ${COMPLETION-CANDIDATES} (default: that of the word in its sentence).")
    @Nullable
    WordClass pos;

    private final Set<String> reportedReasons = new HashSet<>();
    private int exitCode;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            Disambiguator disambiguator = session.getReader().createDisambiguator();
            StandardInput.forEachLine(
                    getOut(), (line, lineNumber) -> printResult(answerLine(disambiguator, line, lineNumber)));
            return exitCode;
        }
    }

    private Disambiguator.Disambiguation answerLine(Disambiguator disambiguator, String line, long lineNumber) {
        if (line.isBlank()) {
            return Disambiguator.Disambiguation.ofFailure("", "the line is blank");
        }
        String[] columns = line.contains("\t") ? TAB.split(line, 2) : SPACES.split(line.strip(), 2);
        String word = Word.cleanText(columns[0]);
        Disambiguator.Disambiguation result;
        try {
            TextDecoder.checkDecoded(line);
            if (columns.length < 2 || word.isEmpty() || columns[1].isBlank()) {
                throw new BadInputException("expected a word and a sentence separated by a tab");
            }
            result = disambiguator.disambiguate(word, columns[1], pos);
        } catch (BadInputException e) {
            exitCode = 1;
            result = Disambiguator.Disambiguation.ofFailure(word, String.valueOf(e.getMessage()));
        }
        String reason = result.reason();
        if (reason != null && reportedReasons.size() < MAX_REPORTED_REASONS && reportedReasons.add(reason)) {
            getErr().println("line " + lineNumber + ": " + reason);
        }
        return result;
    }

    private void printResult(Disambiguator.Disambiguation result) {
        if (json) {
            printJson(result);
        } else {
            getOut().println(String.join(
                    "\t",
                    result.word(),
                    Objects.toString(result.sense(), ""),
                    Objects.toString(result.confidence(), "")));
        }
    }
}
