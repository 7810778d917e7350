package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import org.lexstream.lexicon.query.QueryExpander;
import org.lexstream.runtime.LexiconSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints a query with its synonyms. */
@Command(description = "Add the safe synonyms and aliases to a query, in Lucene's query syntax.")
final class ExpandCommand extends LexiconCommand {
    @Parameters(arity = "1..*", paramLabel = "TEXT", description = "The query, as plain text.")
    List<String> words;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            QueryExpander.Expansion expansion =
                    session.getReader().getQueryExpander().expandQuery(String.join(" ", words));
            if (json) {
                printJson(expansion);
            } else {
                printLine("%s", expansion.query());
            }
            return 0;
        }
    }
}
