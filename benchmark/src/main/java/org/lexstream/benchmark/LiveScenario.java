package org.lexstream.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lexstream.avro.Document;

/**
 * Measures a service on a copy of the large lexicon: startup, a daily batch, a steady stream, lookups, a block
 * decision, recovery from SIGKILL, and idle cost.
 */
final class LiveScenario {
    private static final int TOKENS_PER_SECOND = 5_000;
    private static final int ARTICLES_PER_DAY = 50;
    private static final int IDLE_SECONDS = 30;
    private static final int HTTP_SECONDS = 20;

    private final LexiconUnderTest lexicon;
    private final BenchmarkCorpus corpus;
    private final Deque<Document> pendingDocuments = new ArrayDeque<>();
    private final HttpLoadGenerator httpLoad;

    LiveScenario(LexiconUnderTest lexicon, BenchmarkCorpus corpus) throws IOException {
        this.lexicon = lexicon;
        this.corpus = corpus;
        httpLoad = HttpLoadGenerator.forFreePort(lexicon.listNounLemmas());
    }

    void run(int seconds) throws Exception {
        generateDocuments((seconds + 2L * HTTP_SECONDS) * TOKENS_PER_SECOND + 500_000);
        MeasuredProcess service = startService("start");
        try {
            try (KafkaLoadGenerator loadGenerator = lexicon.createLoadGenerator()) {
                measureDailyBatch("a day's news, just after the start", loadGenerator);
                measureSteadyStream(seconds, loadGenerator, service);
                measureDailyBatch("a day's news", loadGenerator);
                measureLookups(loadGenerator);
                measureBlockDecision(loadGenerator);
            }
            service.kill();
            service = startService("start after kill -9");
            measureIdleService(service);
            long stopNanos = System.nanoTime();
            service.terminate();
            BenchmarkReport.printRow("stop on SIGTERM", (System.nanoTime() - stopNanos) / 1e9, "");
        } finally {
            service.kill();
            lexicon.delete();
        }
    }

    private void generateDocuments(long tokens) {
        DocumentMutator mutator = new DocumentMutator(corpus);
        AtomicLong remainingTokens = new AtomicLong(tokens);
        for (int copyIndex = 1; remainingTokens.get() > 0; copyIndex++) {
            int copyNumber = copyIndex;
            corpus.forEachDocument((key, document) -> {
                pendingDocuments.add(mutator.mutate(document, copyNumber));
                return remainingTokens.addAndGet(-BenchmarkCorpus.countTokens(document)) > 0;
            });
        }
    }

    private MeasuredProcess startService(String name) throws Exception {
        MeasuredProcess service = lexicon.startService(httpLoad);
        BenchmarkReport.printRow(name + ", until lookups succeed", service.getWallSeconds(), "");
        try (KafkaLoadGenerator loadGenerator = lexicon.createLoadGenerator()) {
            do {
                loadGenerator.sendDocument(pendingDocuments.remove(), true);
            } while (loadGenerator.awaitProbeLags().length == 0);
        }
        BenchmarkReport.printRow(name + ", until the first list update", service.sampleUsage(), 0, "");
        return service;
    }

    private void measureDailyBatch(String name, KafkaLoadGenerator loadGenerator) throws InterruptedException {
        runFullRefresh();
        loadGenerator.consumeUntil(System.nanoTime() + TimeUnit.SECONDS.toNanos(3));
        long initialRetrainingCount = lexicon.readStatus().liveRetrainings();
        long initialListCount = loadGenerator.getListCount();
        long startNanos = System.nanoTime();
        IntStream.range(0, ARTICLES_PER_DAY).forEach(i -> loadGenerator.sendDocument(pendingDocuments.remove(), false));
        BenchmarkReport.printRow(
                name,
                awaitLastList(loadGenerator, startNanos),
                "%d entries retrained, %d lists sent"
                        .formatted(
                                lexicon.readStatus().liveRetrainings() - initialRetrainingCount,
                                loadGenerator.getListCount() - initialListCount));
    }

    /**
     * Streams documents for {@code seconds} and returns the probe lags in seconds. Every fourth document may have a probe.
     */
    private double[] streamDocuments(int seconds, KafkaLoadGenerator loadGenerator) {
        long startNanos = System.nanoTime();
        long tokens = 0;
        for (int sentCount = 0; tokens < (long) seconds * TOKENS_PER_SECOND; sentCount++) {
            tokens += loadGenerator.sendDocument(pendingDocuments.remove(), sentCount % 4 == 0);
            loadGenerator.consumeUntil(startNanos + tokens * 1_000_000_000L / TOKENS_PER_SECOND);
        }
        return loadGenerator.awaitProbeLags();
    }

    /** Returns the seconds from {@code startNanos} to the last list that follows it. */
    private static double awaitLastList(KafkaLoadGenerator loadGenerator, long startNanos) {
        loadGenerator.consumeUntil(startNanos + TimeUnit.SECONDS.toNanos(10));
        loadGenerator.consumeUntilQuiet(Duration.ofSeconds(2));
        if (loadGenerator.getLastListNanos() < startNanos) {
            throw new IllegalStateException("no list was published within 12 s");
        }
        return (loadGenerator.getLastListNanos() - startNanos) / 1e9;
    }

    private void measureSteadyStream(int seconds, KafkaLoadGenerator loadGenerator, MeasuredProcess service)
            throws Exception {
        double initialCpuSeconds = service.sampleUsage().getCpuSeconds();
        double initialWallSeconds = service.getWallSeconds();
        long initialRefreshCount = lexicon.readStatus().refreshes();
        double[] lags = streamDocuments(seconds / 2, loadGenerator);
        // Forces one full refresh during the stream, independent of the corpus size.
        MeasuredProcess refresh = lexicon.startCommand(List.of("refresh"), "");
        lags = DoubleStream.concat(Arrays.stream(lags), Arrays.stream(streamDocuments(seconds / 2, loadGenerator)))
                .toArray();
        String notes = "lag %s; %d full refreshes ended; %.0f%% of a core; wall and CPU time are since the start"
                .formatted(
                        BenchmarkReport.formatPercentiles(lags, "s"),
                        lexicon.readStatus().refreshes() - initialRefreshCount,
                        100
                                * (service.sampleUsage().getCpuSeconds() - initialCpuSeconds)
                                / (service.getWallSeconds() - initialWallSeconds));
        BenchmarkReport.printRow(
                "%,d tokens/s for %d s".formatted(TOKENS_PER_SECOND, seconds),
                service,
                lexicon.measureDiskBytes(),
                notes);
        BenchmarkReport.printRow(
                "refresh under that stream", refresh.awaitSuccess().getWallSeconds(), "");
    }

    private void measureLookups(KafkaLoadGenerator loadGenerator) {
        for (String name : List.of(
                "1,000 lookups/s under the stream, from cold",
                "1,000 lookups/s under the stream, while the JVMs compile",
                "1,000 lookups/s under the stream")) {
            CompletableFuture<double[]> latencies = httpLoad.startLookups(1_000, HTTP_SECONDS);
            streamDocuments(HTTP_SECONDS, loadGenerator);
            BenchmarkReport.printRow(name, HTTP_SECONDS, BenchmarkReport.formatPercentiles(latencies.join(), "ms"));
        }
    }

    /** Blocks the most frequent neighbor, and measures the time from the acknowledgment to the last updated list. */
    private void measureBlockDecision(KafkaLoadGenerator loadGenerator) {
        Map.Entry<String, Long> mostFrequentNeighbor = lexicon.findMostFrequentNeighbor();
        loadGenerator.consumeUntil(System.nanoTime() + TimeUnit.SECONDS.toNanos(3));
        loadGenerator.sendBlockDecision(mostFrequentNeighbor.getKey());
        long startNanos = System.nanoTime();
        BenchmarkReport.printRow(
                "block a word",
                awaitLastList(loadGenerator, startNanos),
                "%s, a neighbor in %,d lists"
                        .formatted(mostFrequentNeighbor.getKey(), mostFrequentNeighbor.getValue()));
    }

    private void measureIdleService(MeasuredProcess service) throws Exception {
        runFullRefresh();
        // Log compaction continues for minutes after the stream, so wait until disk usage stops decreasing.
        long previousDiskBytes;
        do {
            previousDiskBytes = lexicon.measureDiskBytes();
            Thread.sleep(TimeUnit.SECONDS.toMillis(IDLE_SECONDS));
        } while (lexicon.measureDiskBytes() < previousDiskBytes);
        double initialCpuSeconds = service.sampleUsage().getCpuSeconds();
        long initialDiskBytes = lexicon.measureDiskBytes();
        Thread.sleep(TimeUnit.SECONDS.toMillis(IDLE_SECONDS));
        BenchmarkReport.printRow(
                "idle",
                IDLE_SECONDS,
                "%.1f%% of a core; disk %+,d bytes"
                        .formatted(
                                100 * (service.sampleUsage().getCpuSeconds() - initialCpuSeconds) / IDLE_SECONDS,
                                lexicon.measureDiskBytes() - initialDiskBytes));
    }

    private void runFullRefresh() throws InterruptedException {
        try {
            lexicon.startCommand(List.of("refresh"), "").awaitSuccess();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
