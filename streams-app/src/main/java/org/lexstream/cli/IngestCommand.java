package org.lexstream.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.lexicon.admin.IngestionService;
import org.lexstream.lexicon.ingest.ArticleField;
import org.lexstream.lexicon.ingest.IngestOptions;
import org.lexstream.lexicon.ingest.IngestReport;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.lexicon.ingest.InputFormat;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import org.lexstream.serde.DateParser;
import org.lexstream.text.Upos;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads files into a lexicon. */
@Command(
        description =
                "Read files into the lexicon, and wait until it is exact. Creates the lexicon if it does not exist.")
final class IngestCommand extends LexiconCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Plain or compressed files, directories, or - for standard input.")
    List<Path> paths;

    @Option(
            names = "--format",
            description = "One of ${COMPLETION-CANDIDATES} (default: by file extension and content).")
    @Nullable
    InputFormat format;

    @Option(
            names = "--tag",
            paramLabel = "TAG=UPOS",
            description = "Map a tag of a custom tagset to a universal tag, for example N=NOUN.")
    Map<String, Upos> tagMapping = new HashMap<>();

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description =
                    "The charset of files without a byte order mark (default: the one that a page or feed declares, or else UTF-8).")
    @Nullable
    Charset encoding;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description =
                    "Read an article's text, title, date, source, url, language or id from this column or JSON field.")
    Map<ArticleField, String> columns = new HashMap<>();

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "How to read a date such as 01/02/2024: ${COMPLETION-CANDIDATES}.")
    DateParser.@Nullable DateOrder dateOrder;

    @Option(
            names = "--ignore-ids",
            description = "Identify each document by its file name and content, so that none replaces another.")
    boolean ignoresIds;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write everything that was skipped, replaced or left undated, as JSON Lines.")
    @Nullable
    Path reportFile;

    @Option(names = "--no-wait", description = "Return as soon as Kafka has acknowledged the records.")
    boolean noWait;

    @Override
    int execute() throws IOException, InterruptedException {
        LexiconLocator locator = lexiconOptions.createLocator();
        IngestOptions options = new IngestOptions(format, encoding, tagMapping, columns, dateOrder, ignoresIds);
        List<Path> files = InputFiles.listFiles(paths, options, getErr()::println);
        try (Writer reportWriter = reportFile == null ? Writer.nullWriter() : Files.newBufferedWriter(reportFile);
                LexiconSession session = shutdownHooks.register(LexiconSession.openForWriting(locator, OpenMode.LOAD));
                ProgressReporter progress = new ProgressReporter(getErr())) {
            LexiconStatus before = session.getReader().getStatus();
            IngestionService.Ingestion ingestion = session.getAdmin()
                    .getIngestion()
                    .ingestFiles(
                            files,
                            options,
                            progress::printMessage,
                            (bytesRead, totalBytes) ->
                                    progress.updateStep("reading", bytesRead / 1024, totalBytes / 1024));
            if (noWait) {
                progress.printMessage(
                        "Kafka has the records. They are counted by a running service, or by: lexstream refresh");
            } else {
                double countingSeconds = progress.runRefresh(session.getAdmin().getRefreshes());
                LexiconStatus after = session.getReader().getStatus();
                printThroughput(before, after, countingSeconds, progress);
                printCounts(after);
            }
            IngestReport report = ingestion.finishReport(!noWait);
            IngestReportPrinter.printSummary(
                    report, session.getReader().getView().getSettings().get(Settings.LANGUAGE), progress::printMessage);
            if (reportFile != null) {
                IngestReportPrinter.writeNotes(report, reportWriter);
            }
            return report.getErrorCount() > 0 ? 1 : 0;
        }
    }

    private static void printThroughput(
            LexiconStatus before, LexiconStatus after, double countingSeconds, ProgressReporter progress) {
        long tokenCount = after.receivedTokens() - before.receivedTokens();
        if (tokenCount > 0) {
            progress.printMessage(String.format(
                    Locale.ROOT,
                    "counted %,d tokens in %.1f s (%,.0f tokens/s); lists published after %.1f s",
                    tokenCount,
                    countingSeconds,
                    tokenCount / countingSeconds,
                    progress.getListsPublishedSeconds()));
        }
    }
}
