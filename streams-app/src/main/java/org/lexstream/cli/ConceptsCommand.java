package org.lexstream.cli;

import java.util.List;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.antonymy.ConceptQueries.Concepts;
import picocli.CommandLine.Command;

/** Prints the conceptual vector of a word. */
@Command(description = "Show the main concepts of a word, and the words at the smallest thematic distance.")
final class ConceptsCommand extends ConceptWordCommand<Concepts> {
    @Override
    List<Concepts> findResults(ConceptQueries queries, String word) {
        return queries.findConcepts(word, pos, context, limit);
    }

    @Override
    void printResult(Concepts result) {
        String origin = result.origin() == ConceptQueries.Origin.DICTIONARY ? "the dictionary" : "its neighbors";
        printLine("%s (%s), from %s", findDisplayForm(result.lemma(), result.pos()), result.pos(), origin);
        result.concepts().forEach(concept -> printLine("  %.2f  %s", concept.weight(), concept.label()));
        printLine("nearest words");
        result.nearest()
                .forEach(word -> printLine("  %3.0f°  %s", word.angle(), findDisplayForm(word.lemma(), result.pos())));
    }
}
