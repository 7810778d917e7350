package org.lexstream.cli;

import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.lexicon.query.Example;
import org.lexstream.runtime.LexiconSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a word sketch. */
@Command(description = "Show the typical collocations of a word, by relation, each with a sentence.")
final class CollocationsCommand extends PhraseCommand {
    @Option(
            names = "--relation",
            paramLabel = "NAME",
            description = "Only this relation, such as object-of or prep-on.")
    @Nullable
    String relation;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum number of collocations in each relation (default: 5).")
    int limit = 5;

    @Override
    int execute() throws IOException, InterruptedException {
        checkLimit(limit);
        try (LexiconSession session = openForQueries()) {
            CollocationFinder.Sketches sketches =
                    session.getReader().getCollocations().findCollocations(getText(), pos, relation, limit);
            if (json) {
                printJson(sketches);
            } else if (sketches.reason() != null) {
                printLine("%s", sketches.reason());
            } else {
                printSections(sketches.entries(), this::printSketch);
            }
            return 0;
        }
    }

    private void printSketch(CollocationFinder.Sketch sketch) {
        printLine("%s: %s", formatWord(sketch.display(), sketch.pos()), formatUseCount(sketch.frequency()));
        if (sketch.relations().isEmpty()) {
            printLine("It has no repeated collocation%s.", relation == null ? "" : " in the relation " + relation);
        }
        for (CollocationFinder.Group group : sketch.relations()) {
            printLine("%n%s", formatHeading(group.label() + " (" + group.relation() + ")"));
            group.collocations()
                    .forEach(item ->
                            printLine("%s", formatRow(item.phrase(), item.count(), item.logDice(), item.example())));
        }
        if (!sketch.otherRelations().isEmpty()) {
            printLine("%nMore with --relation: %s", String.join(", ", sketch.otherRelations()));
        }
    }

    static String formatHeading(String title) {
        return String.format(Locale.ROOT, "%-38s %7s %7s", title, "count", "logDice");
    }

    static String formatRow(String phrase, int count, double logDice, Example example) {
        return String.format(Locale.ROOT, "  %-36s %,7d %7.1f  %s", phrase, count, logDice, example.formatMarkedText());
    }
}
