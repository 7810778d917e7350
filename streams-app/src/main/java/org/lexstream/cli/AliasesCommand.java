package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.avro.AliasPair;
import org.lexstream.lexicon.query.AliasFinder;
import org.lexstream.runtime.LexiconSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints the alias groups of a name. */
@Command(description = "Show the other names and spellings of a word or name.")
final class AliasesCommand extends LexiconCommand {
    @Parameters(arity = "1..*", paramLabel = "WORD", description = "A word, an acronym, or the words of a name.")
    List<String> words;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            AliasFinder.AliasesResult result = session.getReader().getAliases().findAliases(String.join(" ", words));
            if (json) {
                printJson(result);
            } else if (result.reason() != null) {
                printLine("%s", result.reason());
            } else {
                printSections(result.groups(), this::printGroup);
            }
            return 0;
        }
    }

    static String formatNames(AliasGroup group) {
        return group.getNames().stream().map(AliasName::getDisplay).collect(Collectors.joining(" = "));
    }

    private void printGroup(AliasGroup group) {
        printLine("%s", formatNames(group));
        for (AliasPair pair : group.getPairs()) {
            String kind = pair.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            printLine("  %-10s  %s / %s: %s", kind, pair.getName(), pair.getOther(), pair.getEvidence());
        }
        String unexpandedNames = group.getNames().stream()
                .filter(name -> !name.getExpandable())
                .map(AliasName::getDisplay)
                .collect(Collectors.joining(" or "));
        printLine(
                "  %s",
                group.getSearchSafe() ? "safe for search" : "a search for " + unexpandedNames + " is not expanded");
    }
}
