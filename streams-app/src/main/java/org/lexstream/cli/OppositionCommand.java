package org.lexstream.cli;

import java.io.IOException;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.lexicon.query.ResultJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scores the antonymy of word pairs read from standard input. */
@Command(
        description = "Read two words per line from standard input, and print word1, word2, a score (higher is more"
                + " opposed) and whether they are antonyms.")
final class OppositionCommand extends ConceptCommand {

    @Option(names = "--details", description = "Also print the angle in degrees, and the raw Manti_Eval in radians.")
    boolean details;

    @Override
    int runQueries(ConceptQueries queries) throws IOException {
        return WordPairReader.readPairs(getOut(), getErr(), words -> {
            if (words.size() == 2) {
                printScore(
                        words.getFirst(), words.getLast(), queries.scoreOpposition(words.getFirst(), words.getLast()));
            }
        });
    }

    private void printScore(String first, String second, ConceptQueries.OppositionResult result) {
        if (json) {
            printJson(ResultJson.toTree(result).put("word1", first).put("word2", second));
        } else if (details) {
            printLine(
                    "%s\t%s\t%.4f\t%b\t%.1f\t%.4f",
                    first, second, result.score(), result.antonyms(), result.angle(), result.mantiEval());
        } else {
            printLine("%s\t%s\t%.4f\t%b", first, second, result.score(), result.antonyms());
        }
    }
}
