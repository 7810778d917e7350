package org.lexstream.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.conceptual.antonymy.DictionaryNeighbors;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.WordAnswer;
import picocli.CommandLine.Command;

/** Prints the lists of a word, from the corpus and from the dictionary. */
@Command(description = "Show the neighbors of a word, or the reason why it has none.")
final class NeighborsCommand extends WordQueryCommand {
    @Override
    void printAnswer(LexiconReader reader, String text, int maxCount) {
        WordAnswer answer = reader.getAnswers().answerQuery(text, pos, maxCount);
        if (json) {
            printJson(answer);
            return;
        }
        List<Runnable> sections = new ArrayList<>();
        if (answer.reason() != null) {
            sections.add(() -> printLine("%s", answer.reason()));
        }
        if (!answer.aliases().isEmpty()) {
            sections.add(() ->
                    answer.aliases().forEach(group -> printLine("Aliases: %s", AliasesCommand.formatNames(group))));
        }
        answer.dictionary().forEach(list -> sections.add(() -> printDictionaryList(list, reader.getView())));
        if (!answer.dictionary().isEmpty() && !answer.entries().isEmpty()) {
            sections.add(() -> printLine(
                    "From the corpus, which needs about %,d more tokens for useful lists:",
                    reader.getStatus().tokensNeeded()));
        }
        answer.entries().forEach(entry -> sections.add(() -> printEntry(entry, answer)));
        printSections(sections, Runnable::run);
    }

    private void printDictionaryList(DictionaryNeighbors.DictionaryList list, LexiconView view) {
        printLine("%s (%s), from the dictionary", view.findDisplayForm(list.lemma(), list.pos()), list.pos());
        printLine("%4s  %-26s %7s  %s", "rank", "neighbor", "score", "relation");
        int rank = 0;
        for (DictionaryNeighbors.DictionaryNeighbor neighbor : list.neighbors()) {
            rank++;
            printLine(
                    "%4d  %-26s %7.3f  %s",
                    rank,
                    view.findDisplayForm(neighbor.lemma(), list.pos()),
                    neighbor.score(),
                    neighbor.relation().toLowerCase(Locale.ROOT));
        }
    }

    private void printEntry(Entry entry, WordAnswer answer) {
        printHeading(entry, answer.getDisplayForm(entry.getLemma(), entry.getPos()));
        printLine(
                "%4s  %-26s %7s %7s %5s %7s  %s", "rank", "neighbor", "score", "cosine", "first", "votes", "relation");
        int rank = 0;
        for (Neighbor neighbor : entry.getNeighbors()) {
            rank++;
            printLine(
                    "%4d  %-26s %7.3f %7.3f %5d %7s  %s%s",
                    rank,
                    answer.getDisplayForm(neighbor.getLemma(), entry.getPos()),
                    neighbor.getScore(),
                    neighbor.getCosine(),
                    neighbor.getInitialRank(),
                    neighbor.getSamples() == 0 ? "-" : neighbor.getVotes() + "/" + neighbor.getSamples(),
                    neighbor.getRelation().name().toLowerCase(Locale.ROOT),
                    neighbor.getDemoted() ? ", demoted" : "");
        }
    }

    /** Without {@code --json}, one tab-separated line: the word, then the lemma, class and neighbors of its first entry. */
    @Override
    void printBatchAnswer(LexiconReader reader, String text, int maxCount) {
        if (json) {
            printAnswer(reader, text, maxCount);
            return;
        }
        Stream<String> cells = reader.getWords().findEntries(text, pos, maxCount).entries().stream()
                .findFirst()
                .map(entry -> Stream.concat(
                        Stream.of(entry.getLemma(), entry.getPos().name()),
                        entry.getNeighbors().stream().map(Neighbor::getLemma)))
                .orElseGet(() -> Stream.of("", ""));
        printLine("%s\t%s", text, cells.collect(Collectors.joining("\t")));
    }
}
