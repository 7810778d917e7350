package org.lexstream.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.antonymy.ConceptQueries.Antonyms;
import org.lexstream.conceptual.vectors.AntonymType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the antonyms of a word. */
@Command(description = "Show the antonyms of a word, if it has any.")
final class AntonymsCommand extends ConceptWordCommand<Antonyms> {
    @Option(names = "--referent", paramLabel = "WORD", description = "A word that defines the axis of opposition.")
    @Nullable
    String referent;

    @Option(names = "--type", description = "Restrict to this type of antonymy: complementary, scalar or dual.")
    @Nullable
    AntonymType type;

    @Override
    List<Antonyms> findResults(ConceptQueries queries, String word) {
        return queries.findAntonyms(word, pos, context, referent, type, limit);
    }

    @Override
    void printResult(Antonyms result) {
        String emptyNote = result.antonyms().isEmpty() ? " has no antonym" : "";
        printLine(
                "%s (%s)%s; potential antonymy %.1f",
                findDisplayForm(result.lemma(), result.pos()), result.pos(), emptyNote, result.potential());
        int rank = 0;
        for (ConceptQueries.Antonym antonym : result.antonyms()) {
            rank++;
            printLine(
                    "%4d  %-26s %5.2f %4.0f°%s",
                    rank,
                    findDisplayForm(antonym.lemma(), result.pos()),
                    antonym.score(),
                    antonym.angle(),
                    antonym.listed() ? "  listed" : "");
        }
    }
}
