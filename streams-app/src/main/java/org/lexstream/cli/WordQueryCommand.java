package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A query on one word. */
abstract class WordQueryCommand extends LexiconCommand {
    private static final int DEFAULT_TEXT_LIMIT = 10;

    @Parameters(
            arity = "1..*",
            paramLabel = "WORD",
            description =
                    "A lemma or an attested form, or the words of a multiword term; - reads one per line from standard input.")
    List<String> words;

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum number of results for each entry (default: 10, or unlimited with --json).")
    @Nullable
    Integer limit;

    /** Prints the answer for {@code text}, with up to {@code maxCount} results for each entry. */
    abstract void printAnswer(LexiconReader reader, String text, int maxCount);

    @Override
    final int execute() throws IOException, InterruptedException {
        int maxCount = Objects.requireNonNullElse(limit, json ? Integer.MAX_VALUE : DEFAULT_TEXT_LIMIT);
        checkLimit(maxCount);
        try (LexiconSession session = openForQueries()) {
            if (words.equals(List.of("-"))) {
                answerStandardInput(session.getReader(), maxCount);
            } else {
                printAnswer(session.getReader(), String.join(" ", words), maxCount);
            }
            return 0;
        }
    }

    private void answerStandardInput(LexiconReader reader, int maxCount) throws IOException {
        StandardInput.forEachLine(
                getOut(),
                (line, lineNumber) -> printBatchAnswer(
                        reader, Word.cleanText(StandardInput.checkDecoded(line, lineNumber)), maxCount));
    }

    /** Prints the answer for one line of standard input. */
    void printBatchAnswer(LexiconReader reader, String text, int maxCount) {
        printAnswer(reader, text, maxCount);
    }

    /** Prints the line that precedes the results of {@code entry}, whose lemma is shown as {@code displayForm}. */
    final void printHeading(Entry entry, String displayForm) {
        printLine(
                "%s (%s), seen %,d times, confidence %.2f",
                displayForm, entry.getPos(), entry.getFrequency(), entry.getConfidence());
    }
}
