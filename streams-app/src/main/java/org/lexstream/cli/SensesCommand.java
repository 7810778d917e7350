package org.lexstream.cli;

import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.SenseDefinition;
import org.lexstream.codec.EntryMapper;
import org.lexstream.io.Plurals;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.text.Word;
import picocli.CommandLine.Command;

/** Prints the senses of a word. */
@Command(description = "Show the senses that the corpus has for a word, each with its neighbors and examples.")
final class SensesCommand extends WordQueryCommand {
    private static final int MAX_PRINTED_CONCEPTS = 4;

    @Override
    void printAnswer(LexiconReader reader, String text, int maxCount) {
        SenseFinder.SensesResult result = reader.getSenses().findSenses(text, pos, maxCount);
        if (json) {
            printJson(result);
        } else if (result.reason() != null) {
            printLine("%s", result.reason());
        } else {
            printSections(result.entries(), entry -> printEntry(entry, reader.getView()));
        }
    }

    private void printEntry(SenseFinder.EntrySenses entry, LexiconView view) {
        int count = entry.senses().size();
        String displayForm = view.findDisplayForm(entry.lemma(), EntryMapper.toWordClass(entry.pos()));
        printLine("%s (%s), %s", displayForm, entry.pos(), Plurals.formatCount(count, "sense"));
        for (SenseFinder.SenseSummary sense : entry.senses()) {
            printLine("%n%4.0f%%  %s  [%s]", 100 * sense.share(), sense.label(), sense.id());
            printField("neighbors", String.join(", ", sense.neighbors()));
            printField(
                    "concepts",
                    sense.concepts().stream()
                            .limit(MAX_PRINTED_CONCEPTS)
                            .map(SenseFinder.WeightedConcept::name)
                            .collect(Collectors.joining("; ")));
            printField("dictionary", formatDefinition(sense.definition()));
            sense.examples()
                    .forEach(example ->
                            printField(Objects.toString(example.date(), "undated"), example.formatMarkedText()));
        }
    }

    private void printField(String name, String value) {
        if (!value.isEmpty()) {
            printLine("       %-10s  %s", name, value);
        }
    }

    private static String formatDefinition(@Nullable SenseDefinition definition) {
        return definition == null
                ? "matches no dictionary sense"
                : Word.cleanText("%s (%s)".formatted(definition.getGloss(), definition.getId()));
    }
}
