package org.lexstream.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A concept query on one word, with one result of type {@code T} for each of its word classes. */
abstract class ConceptWordCommand<T> extends ConceptCommand {
    @Parameters(arity = "1..*", paramLabel = "WORD", description = "A word, or the words of a multiword term.")
    List<String> words;

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    @Option(names = "--context", paramLabel = "WORD", description = "A word that selects the sense.")
    @Nullable
    String context;

    int limit = 10;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum number of words for each class (default: 10).")
    void setLimit(int limit) {
        checkLimit(limit);
        this.limit = limit;
    }

    abstract List<T> findResults(ConceptQueries queries, String word);

    abstract void printResult(T result);

    @Override
    final int runQueries(ConceptQueries queries) {
        String word = String.join(" ", words);
        List<T> results = findResults(queries, word);
        String reason = results.isEmpty() ? ConceptQueries.explainMissingVector(word) : null;
        if (json) {
            printJson(ResultJson.toTree(Map.of("words", results)).put("reason", reason));
        } else if (reason != null) {
            printLine("%s", reason);
        } else {
            printSections(results, this::printResult);
        }
        return 0;
    }
}
