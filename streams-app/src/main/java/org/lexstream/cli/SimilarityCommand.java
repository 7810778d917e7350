package org.lexstream.cli;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.WordComparer;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scores the similarity of word pairs read from standard input. */
@Command(
        description = "Read two words per line from standard input, and print word1, word2 and their similarity from 0"
                + " to 1, which is empty if a word is unknown.")
final class SimilarityCommand extends LexiconCommand {
    @Option(
            names = "--pos",
            description = "Compare in this word class: ${COMPLETION-CANDIDATES} (default: the closest).")
    @Nullable
    WordClass pos;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            WordComparer comparer = session.getReader().createComparer();
            return WordPairReader.readPairs(
                    getOut(),
                    getErr(),
                    words -> printSimilarity(
                            words.size() == 2
                                    ? comparer.compareWords(words.getFirst(), words.getLast(), pos)
                                    : new WordComparer.Similarity(String.join(" ", words), "", null, null)));
        }
    }

    private void printSimilarity(WordComparer.Similarity similarity) {
        if (json) {
            printJson(similarity);
        } else if (similarity.score() == null) {
            printLine("%s\t%s\t", similarity.word1(), similarity.word2());
        } else {
            printLine("%s\t%s\t%.4f", similarity.word1(), similarity.word2(), similarity.score());
        }
    }
}
