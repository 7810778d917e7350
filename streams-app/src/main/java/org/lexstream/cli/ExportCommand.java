package org.lexstream.cli;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.synonyms.SynonymRules;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes the whole lexicon to standard output. */
@Command(description = "Write the whole lexicon to standard output.")
final class ExportCommand extends LexiconCommand {
    @Option(names = "--format", description = "One of ${COMPLETION-CANDIDATES} (default: tsv, or jsonl with --json).")
    @Nullable
    ExportFormat format;

    @ArgGroup(exclusive = false, heading = "With --format solr:%n")
    @Nullable
    SynonymOptions synonymOptions;

    @Override
    int execute() throws IOException, InterruptedException {
        ExportFormat effectiveFormat = Objects.requireNonNullElse(format, json ? ExportFormat.JSONL : ExportFormat.TSV);
        if (synonymOptions != null && effectiveFormat != ExportFormat.SOLR) {
            throw createUsageError(
                    "--per-word, --max-rules, --unreviewed, --no-weights and --stop-words require --format solr");
        }
        SynonymOptions ruleOptions = Objects.requireNonNullElseGet(synonymOptions, SynonymOptions::new);
        ruleOptions.checkValues();
        try (LexiconSession session = openForQueries()) {
            warnIfNotExact(session.getReader());

            if (effectiveFormat == ExportFormat.SOLR) {
                SynonymRules rules = ruleOptions.buildRules(session.getReader());
                getOut().write(rules.toFileContent());
                getErr().println(rules.formatSummary());
            } else {
                session.getReader().getExporter().write(effectiveFormat, getOut());
            }
            return 0;
        }
    }
}
