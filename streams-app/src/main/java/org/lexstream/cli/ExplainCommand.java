package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Neighbor;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.lexicon.query.DefinitionComparer;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the evidence for a pair. */
@Command(description = "Show the shared contexts, the shared definitions and the classifier votes of a pair of words.")
final class ExplainCommand extends LexiconCommand {
    private static final int MAX_SHARED_USES = 5;

    @Parameters(index = "0", paramLabel = "ENTRY", description = "The word whose list is explained.")
    String word;

    @Parameters(index = "1", paramLabel = "NEIGHBOR", description = "The word to compare it with.")
    String otherWord;

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            PairExplainer.Explanation explanation =
                    session.getReader().getPairExplainer().explain(word, otherWord, pos);
            if (json) {
                printJson(explanation);
            } else {
                LexiconView view = session.getReader().getView();
                String entry = view.findDisplayForm(explanation.entry(), explanation.pos());
                String other = view.findDisplayForm(explanation.other(), explanation.pos());
                printRanking(explanation, entry, other);
                CollocationFinder.Comparison comparison = session.getReader()
                        .getCollocations()
                        .compare(explanation.entry(), explanation.other(), explanation.pos(), MAX_SHARED_USES);
                printLine("%n%s", CompareCommand.formatShared(comparison.shared()));
                printDictionary(explanation, entry, other);
                explanation.channels().forEach(this::printChannel);
            }
            return 0;
        }
    }

    private void printRanking(PairExplainer.Explanation explanation, String entry, String other) {
        Neighbor neighbor = explanation.neighbor();
        if (neighbor == null) {
            printLine("%s is not in the list of %s (%s).", other, entry, explanation.pos());
            return;
        }
        printLine(
                "%s is neighbor %d of %s (%s), and was number %d by its cosine of %.3f. Relation: %s.",
                other,
                explanation.rank(),
                entry,
                explanation.pos(),
                neighbor.getInitialRank(),
                neighbor.getCosine(),
                neighbor.getRelation().name().toLowerCase(Locale.ROOT));
        if (neighbor.getSamples() == 0) {
            printLine("The classifier was not applied to it.");
        } else {
            printLine(
                    "Votes: the classifier took %d of its %d sampled sentences for %s%s.",
                    neighbor.getVotes(),
                    neighbor.getSamples(),
                    entry,
                    neighbor.getDemoted() ? ", so it was demoted" : "");
        }
    }

    private void printDictionary(PairExplainer.Explanation explanation, String entry, String other) {
        DefinitionComparer.DefinitionEvidence evidence = explanation.dictionary();
        if (evidence == null) {
            return;
        }
        printLine(
                "%ndictionary: conceptual cosine %.3f, cosine of the definitions %.3f",
                evidence.conceptualCosine(), evidence.definitionCosine());
        if (!evidence.sharedWords().isEmpty()) {
            printLine("  shared words: %s", String.join(", ", evidence.sharedWords()));
        }
        printSenses(entry, evidence.relevance(), evidence.senses());
        printSenses(other, evidence.otherRelevance(), evidence.otherSenses());
    }

    private void printSenses(String lemma, double relevance, List<DefinitionComparer.SenseShare> senses) {
        printLine("  senses of %s in the corpus (relevance %.2f):", lemma, relevance);
        senses.forEach(sense -> printLine(
                "    %3.0f%%  sense %d: %s", 100 * sense.share(), sense.number(), String.join(", ", sense.words())));
    }

    private void printChannel(PairExplainer.ChannelEvidence evidence) {
        printLine(
                "%n%s: cosine %.3f at weight %.2f, %d shared contexts",
                evidence.channel(), evidence.cosine(), evidence.weight(), evidence.shared());
        for (PairExplainer.SharedContext context : evidence.contexts()) {
            printLine(
                    "  %-16s %-24s %5.2f %5.2f",
                    context.kind(), context.lemma(), context.weight(), context.otherWeight());
        }
    }
}
