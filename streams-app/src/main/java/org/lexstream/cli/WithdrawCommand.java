package org.lexstream.cli;

import java.io.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.Plurals;
import org.lexstream.lexicon.admin.WithdrawalService;
import org.lexstream.lexicon.query.DocumentFilter;
import org.lexstream.lexicon.query.DocumentPreview;
import org.lexstream.lexicon.query.DocumentSelection;
import org.lexstream.lexicon.query.SourceSummary;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import org.lexstream.text.Word;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Removes documents from a lexicon. */
@Command(description = "Remove documents by id, source or date, and wait until the lexicon is exact.")
final class WithdrawCommand extends LexiconCommand {
    @Parameters(paramLabel = "ID", description = "Document ids, or - to read them from standard input, one per line.")
    List<String> idArguments = List.of();

    @Option(names = "--source", paramLabel = "NAME", description = "Select the documents of this source.")
    @Nullable
    String source;

    @Mixin
    DateRangeOptions dateRange = new DateRangeOptions();

    @Option(names = "--dry-run", description = "Print the ids of the selected documents without removing them.")
    boolean dryRun;

    @Option(
            names = "--preview",
            description = "Like --dry-run, with the date, source and title after each id, newest first.")
    boolean preview;

    @Option(
            names = "--list-sources",
            description = "Print each source with its number of documents and its dates, and remove nothing.")
    boolean listsSources;

    @Option(names = "--yes", description = "Do not ask before removing more than half of the documents.")
    boolean confirmed;

    @Option(names = "--no-wait", description = "Return as soon as Kafka has acknowledged the tombstones.")
    boolean noWait;

    @Override
    int execute() throws IOException, InterruptedException {
        if (listsSources) {
            return printSources();
        }
        boolean readsStandardInput = idArguments.equals(List.of("-"));
        List<String> ids = readsStandardInput ? readIds() : idArguments;
        // A filter without ids would match every document of the source or the date range.
        if (readsStandardInput && ids.isEmpty()) {
            getErr().println("standard input contains no document id");
            return 0;
        }
        DocumentFilter filter =
                parseArguments(() -> new DocumentFilter(ids, source, dateRange.parseFrom(), dateRange.parseTo()));
        return dryRun || preview ? printDocuments(filter) : withdrawDocuments(filter);
    }

    private List<String> readIds() throws IOException {
        List<String> ids = new ArrayList<>();
        StandardInput.forEachLine(
                getOut(),
                (line, lineNumber) ->
                        ids.add(StandardInput.checkDecoded(line, lineNumber).strip()));
        ids.removeIf(String::isEmpty);
        return ids;
    }

    private int printSources() throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            List<SourceSummary> sources = session.getReader().getDocuments().listSources();
            if (json) {
                printJson(sources);
            } else {
                sources.forEach(
                        summary -> printRow(summary.source(), summary.documents(), summary.from(), summary.to()));
            }
            return 0;
        }
    }

    private void printPreviews(List<DocumentPreview> previews) {
        if (json) {
            printJson(previews);
        } else {
            previews.forEach(document -> printRow(document.id(), document.date(), document.source(), document.title()));
        }
    }

    private void printRow(@Nullable Object... cells) {
        printLine(
                "%s",
                Stream.of(cells)
                        .map(cell -> Word.cleanText(Objects.toString(cell, "")))
                        .collect(Collectors.joining("\t")));
    }

    private int printDocuments(DocumentFilter filter) throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            DocumentSelection selection = session.getReader().getDocuments().selectDocuments(filter);
            if (preview) {
                printPreviews(session.getReader().getDocuments().previewDocuments(selection));
            } else if (json) {
                printJson(selection);
            } else {
                selection.documents().forEach(id -> printLine("%s", id));
            }
            printSummary(selection, "would be withdrawn");
            return getExitCode(selection);
        }
    }

    private int withdrawDocuments(DocumentFilter filter) throws IOException, InterruptedException {
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN);
                ProgressReporter progress = new ProgressReporter(getErr())) {
            WithdrawalService withdrawals = session.getAdmin().getWithdrawals();
            WithdrawalService.Plan plan = withdrawals.planWithdrawal(filter);
            if (plan.needsConfirmation() && !confirmed && !askForConfirmation(plan)) {
                getErr().println(plan.describe()
                        + ", so nothing was withdrawn; check with --dry-run, or confirm with --yes");
                return 1;
            }
            withdrawals.withdrawDocuments(plan);
            DocumentSelection selection = plan.selection();
            printSummary(selection, "withdrawn");
            if (!noWait) {
                progress.runRefresh(session.getAdmin().getRefreshes());
                printCounts(session.getReader().getStatus());
            } else if (json) {
                printJson(selection);
            }
            return getExitCode(selection);
        }
    }

    /** Returns false if there is no terminal to ask at. */
    private static boolean askForConfirmation(WithdrawalService.Plan plan) {
        return Optional.ofNullable(System.console())
                .filter(Console::isTerminal)
                .map(console -> console.readLine("%s, for good. Continue? [y/N] ", plan.describe()))
                .filter(answer -> answer.strip().matches("(?i)y|yes"))
                .isPresent();
    }

    private void printSummary(DocumentSelection selection, String outcome) {
        selection.unknown().forEach(id -> getErr().println(id + ": no such document"));
        if (!idArguments.isEmpty()) {
            selection.alreadyWithdrawn().forEach(id -> getErr().println(id + ": already withdrawn"));
        } else if (!selection.alreadyWithdrawn().isEmpty()) {
            getErr().println(
                            "already withdrawn: " + selection.alreadyWithdrawn().size() + " of the matching documents");
        }
        int documentCount = selection.documents().size();
        getErr().println(Plurals.formatCount(documentCount, "document")
                + ' '
                + outcome
                + (documentCount == 0 && selection.alreadyWithdrawn().isEmpty() && source != null
                        ? "; a source must match in full, see --list-sources"
                        : ""));
    }

    /** A document that is already withdrawn is not an error, so that the command can be repeated. */
    private static int getExitCode(DocumentSelection selection) {
        boolean hasMatch = !selection.documents().isEmpty()
                || !selection.alreadyWithdrawn().isEmpty();
        return hasMatch && selection.unknown().isEmpty() ? 0 : 1;
    }
}
