package org.lexstream.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the collocations that two words share, and those of each alone. */
@Command(description = "Show the collocations that two words share, and those that set each apart.")
final class CompareCommand extends LexiconCommand {
    @Parameters(index = "0", paramLabel = "WORD", description = "A lemma, an attested form or a quoted phrase.")
    String word;

    @Parameters(index = "1", paramLabel = "OTHER", description = "The word to compare it with.")
    String otherWord;

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum length of each list (default: 10).")
    int limit = 10;

    @Override
    int execute() throws IOException, InterruptedException {
        checkLimit(limit);
        try (LexiconSession session = openForQueries()) {
            CollocationFinder.Comparison comparison =
                    session.getReader().getCollocations().compare(word, otherWord, pos, limit);
            if (json) {
                printJson(comparison);
            } else {
                printComparison(comparison);
            }
            return 0;
        }
    }

    private void printComparison(CollocationFinder.Comparison comparison) {
        List<CollocationFinder.ComparedWord> words = List.of(comparison.first(), comparison.second());
        words.forEach(compared -> printLine(
                "%s: %s",
                PhraseCommand.formatWord(compared.display(), compared.pos()),
                PhraseCommand.formatUseCount(compared.frequency())));
        printLine("%n%s", formatShared(comparison.shared()));
        for (CollocationFinder.ComparedWord compared : words) {
            String title = "Typical of " + compared.display() + " alone";
            printLine(
                    "%n%s",
                    compared.distinctive().isEmpty() ? title + ": nothing" : CollocationsCommand.formatHeading(title));
            compared.distinctive()
                    .forEach(item -> printLine(
                            "%s",
                            CollocationsCommand.formatRow(
                                    item.phrase(), item.count(), item.logDice(), item.example())));
        }
    }

    /** Returns a table with two rows for each item: the first word's, then the second's. */
    static String formatShared(List<CollocationFinder.SharedItem> items) {
        if (items.isEmpty()) {
            return "Shared uses: none";
        }
        List<String> lines = new ArrayList<>(List.of(CollocationsCommand.formatHeading("Shared uses")));
        for (CollocationFinder.SharedItem item : items) {
            lines.add(formatUsage(item.phrase(), item.first()));
            lines.add(formatUsage("", item.second()));
        }
        return String.join(System.lineSeparator(), lines);
    }

    private static String formatUsage(String phrase, CollocationFinder.Usage usage) {
        return CollocationsCommand.formatRow(phrase, usage.count(), usage.logDice(), usage.example());
    }
}
