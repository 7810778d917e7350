package org.lexstream.cli;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.ConcordanceFinder;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.Word;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the uses of a word as aligned lines of context. */
@Command(description = "Show every use of a word, phrase or collocation in context.")
final class ConcordanceCommand extends PhraseCommand {
    @Mixin
    DocumentFilterOptions documents = new DocumentFilterOptions();

    @Option(names = "--with", paramLabel = "COLLOCATE", description = "Only uses with this collocate.")
    @Nullable
    String collocate;

    @Option(
            names = "--relation",
            paramLabel = "NAME",
            description = "Only uses in this relation, as collocations names it.")
    @Nullable
    String relation;

    @Option(names = "--order", description = "Order by document date: ${COMPLETION-CANDIDATES} (default: NEWEST).")
    ConcordanceFinder.Order order = ConcordanceFinder.Order.NEWEST;

    @Option(names = "--offset", paramLabel = "N", description = "Number of lines to skip.")
    int offset;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum number of lines (default: 20).")
    int limit = 20;

    @Option(names = "--width", paramLabel = "N", description = "Characters of context on each side (default: 50).")
    int width = 50;

    @Override
    int execute() throws IOException, InterruptedException {
        checkLimit(limit);
        if (offset < 0) {
            throw createUsageError("--offset must be at least 0, but is " + offset);
        }
        if (width < 1 || width > 1_000) {
            throw createUsageError("--width must be from 1 to 1000, but is " + width);
        }
        var search = new ConcordanceFinder.Search(getText(), pos, parseArguments(documents::parseFilter));
        var collocates = parseArguments(() -> new ConcordanceFinder.CollocateFilter(collocate, relation));
        try (LexiconSession session = openForQueries()) {
            ConcordanceFinder.Concordance concordance =
                    session.getReader().getConcordance().findLines(search, collocates, order, offset, limit);
            if (json) {
                printJson(concordance);
            } else if (concordance.reason() != null) {
                printLine("%s", concordance.reason());
            } else {
                printConcordance(concordance);
            }
            return 0;
        }
    }

    private void printConcordance(ConcordanceFinder.Concordance concordance) {
        printLine("%s: %s", formatWord(concordance.display(), concordance.pos()), formatUseCount(concordance.total()));
        printOtherLemmas(concordance.otherLemmas());
        for (ConcordanceFinder.Line line : concordance.lines()) {
            printLine(
                    "%-10s  %s[%s]%s  %s",
                    Objects.toString(line.date(), "undated"),
                    fitLeftContext(line.left()),
                    line.match(),
                    fitRightContext(
                            line.right(),
                            Math.max(
                                    1,
                                    width
                                            + concordance.lemma().length()
                                            - line.match().length())),
                    Word.cleanText(line.source() == null ? line.document() : line.source() + ", " + line.document()));
        }
        if (concordance.nextOffset() != null) {
            printLine("For the next page, add --offset %d", concordance.nextOffset());
        } else if (concordance.lines().isEmpty()) {
            printLine("--offset %d is past the last line", offset);
        }
    }

    private String fitLeftContext(String text) {
        int length = text.codePointCount(0, text.length());
        return length > width
                ? "…" + text.substring(text.offsetByCodePoints(0, length - width + 1))
                : " ".repeat(width - length) + text;
    }

    private static String fitRightContext(String text, int columns) {
        int length = text.codePointCount(0, text.length());
        return length > columns
                ? text.substring(0, text.offsetByCodePoints(0, columns - 1)) + "…"
                : text + " ".repeat(columns - length);
    }
}
