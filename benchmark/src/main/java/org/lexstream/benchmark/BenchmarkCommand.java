package org.lexstream.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of {@code benchmark/run}. Runs the selected scenarios and prints a Markdown table of results. */
@Command(
        name = "benchmark/run",
        mixinStandardHelpOptions = true,
        description = "Measure lexstream on a corpus of your own. Needs Linux.")
public final class BenchmarkCommand implements Callable<Integer> {
    /** The scenarios, in execution order. */
    enum Scenario {
        SMALL,
        BACKFILL,
        PEERS,
        COMMANDS,
        ROUTES,
        SENSES,
        LIVE,
        POLLS,
        RETENTION,
        SENTENCES,
        ANNOTATION,
        PARTITIONS,
        SCALE,
        KERNELS
    }

    @Parameters(arity = "1..*", paramLabel = "CORPUS", description = "CoNLL-U files or directories.")
    List<Path> corpusPaths;

    @Option(names = "--only", split = ",", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    Set<Scenario> scenarios = EnumSet.allOf(Scenario.class);

    @Option(
            names = "--peer",
            paramLabel = "COMMAND",
            description = "A shell command to time for comparison. The corpus files are appended as arguments.")
    List<String> peerCommands = new ArrayList<>();

    @Option(
            names = "--work",
            paramLabel = "DIR",
            description =
                    "The work directory (default: ${DEFAULT-VALUE}). Without the backfill scenario, an existing lexicon in DIR/large is reused.")
    Path workDirectory = Path.of("benchmark/target/work");

    @Option(
            names = "--live-seconds",
            description = "The duration of the streaming scenarios (default: ${DEFAULT-VALUE}).")
    int liveSeconds = 600;

    @Option(
            names = "--scale",
            description = "The size of the scaled corpus, as a multiple of CORPUS (default: ${DEFAULT-VALUE}).")
    int scale = 10;

    @Option(
            names = "--sense-words",
            paramLabel = "FILE",
            description =
                    "The nouns of the senses scenario: on each line a pair to merge, or a noun with one sense (default: an English list).")
    @Nullable
    Path senseWordFile;

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchmarkCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Files.createDirectories(workDirectory);
        BenchmarkCorpus corpus = new BenchmarkCorpus(corpusPaths);
        LexiconUnderTest smallLexicon = new LexiconUnderTest(workDirectory.resolve("small"), "2g");
        LexiconUnderTest largeLexicon = new LexiconUnderTest(workDirectory.resolve("large"), "2g");
        Path copyDirectory = workDirectory.resolve("copy");
        BenchmarkReport.printHeader();
        if (scenarios.contains(Scenario.SMALL)) {
            smallLexicon.measureBackfill(
                    "ingest up to 1,000 sentences into a new directory",
                    List.of(corpus.writeFirstSentences(1_000, workDirectory.resolve("small.conllu.zst"))));
            new CommandScenario("small", smallLexicon.copyTo(copyDirectory)).run();
            new RouteScenario("small", smallLexicon.copyTo(copyDirectory)).run();
            LexiconUnderTest demoLexicon = new LexiconUnderTest(copyDirectory, "2g");
            BenchmarkReport.printRow(
                    "demo", demoLexicon.startCommand(List.of("demo"), "").awaitSuccess(), 0, "");
            demoLexicon.delete();
        }
        boolean needsLarge = scenarios.contains(Scenario.COMMANDS)
                || scenarios.contains(Scenario.ROUTES)
                || scenarios.contains(Scenario.LIVE);
        if (scenarios.contains(Scenario.BACKFILL) || (needsLarge && !Files.exists(largeLexicon.dataDirectory()))) {
            largeLexicon.measureBackfill("ingest the corpus", corpus.getFiles());
        }
        for (String peer : scenarios.contains(Scenario.PEERS) ? peerCommands : List.<String>of()) {
            MeasuredProcess process = MeasuredProcess.start(
                            Stream.concat(
                                            Stream.of("sh", "-c", peer + " \"$@\"", "peer"),
                                            corpus.getFiles().stream().map(Path::toString))
                                    .toList(),
                            Map.of(),
                            "")
                    .awaitSuccess();
            BenchmarkReport.printRow(
                    "peer", process, 0, process.getStdoutPrefix().strip());
        }
        if (scenarios.contains(Scenario.COMMANDS)) {
            new CommandScenario("large", largeLexicon.copyTo(copyDirectory)).run();
        }
        if (scenarios.contains(Scenario.ROUTES)) {
            new RouteScenario("large", largeLexicon.copyTo(copyDirectory)).run();
        }
        if (scenarios.contains(Scenario.SENSES)) {
            new PseudoWordScenario(senseWordFile)
                    .run(
                            corpus,
                            new LexiconUnderTest(workDirectory.resolve("senses"), "2g"),
                            workDirectory.resolve("senses.conllu.zst"));
        }
        if (scenarios.contains(Scenario.LIVE)) {
            new LiveScenario(largeLexicon.copyTo(copyDirectory), corpus).run(liveSeconds);
        }
        if (scenarios.contains(Scenario.POLLS)) {
            new PollingScenario(new LexiconUnderTest(workDirectory.resolve("polls"), "2g"), corpus.getFiles()).run();
        }
        if (scenarios.contains(Scenario.RETENTION)) {
            new RetentionScenario(new LexiconUnderTest(workDirectory.resolve("retention"), "2g"), corpus)
                    .run(liveSeconds);
        }
        if (scenarios.contains(Scenario.SENTENCES)) {
            measureTemporaryBackfill(
                    "ingest with one sentence a record",
                    corpus.writeSentencesAsDocuments(workDirectory.resolve("sentences.conllu.zst")),
                    "2g");
        }
        if (scenarios.contains(Scenario.ANNOTATION)) {
            measureTemporaryBackfill(
                    "ingest up to 2,000 documents as raw text",
                    corpus.writeRawArticles(2_000, workDirectory.resolve("raw.jsonl.zst")),
                    "2g");
            ArticlePostScenario.run(
                    new LexiconUnderTest(workDirectory.resolve("once"), "2g"),
                    corpus,
                    workDirectory.resolve("posted.zst"));
        }
        if (scenarios.contains(Scenario.PARTITIONS)) {
            LexiconUnderTest lexicon = new LexiconUnderTest(workDirectory.resolve("once"), "2g");
            for (int partitionCount : List.of(2, 16)) {
                lexicon.measureBackfill(
                        "ingest the corpus into " + partitionCount + " partitions",
                        corpus.getFiles(),
                        "--set",
                        "partitions=" + partitionCount);
            }
            lexicon.delete();
        }
        if (scenarios.contains(Scenario.SCALE)) {
            measureTemporaryBackfill(
                    "ingest " + scale + " times the corpus",
                    corpus.writeScaledCorpus(scale, workDirectory.resolve("scaled.conllu.zst")),
                    "4g");
        }
        if (scenarios.contains(Scenario.KERNELS)) {
            Kernels.run(corpus.writeFirstSentences(100_000, workDirectory.resolve("kernels.conllu.zst")));
        }
        return 0;
    }

    private void measureTemporaryBackfill(String name, Path file, String maxHeapSize) throws Exception {
        LexiconUnderTest lexicon = new LexiconUnderTest(workDirectory.resolve("once"), maxHeapSize);
        lexicon.measureBackfill(name, List.of(file));
        lexicon.delete();
        Files.delete(file);
    }
}
