package org.lexstream.benchmark;

import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.lexstream.runtime.DataDirectory;

/**
 * Measures the disk usage of a service with a retention window under a steady stream. One simulated day takes about two
 * seconds, so the topics' compaction delays are shortened as well.
 */
record RetentionScenario(LexiconUnderTest lexicon, BenchmarkCorpus corpus) {
    private static final int TOKENS_PER_SECOND = 25_000;
    private static final int ARTICLES_PER_DAY = 50;
    private static final int REPORT_COUNT = 10;
    private static final List<String> SETTINGS = List.of(
            "broker.port=0",
            "retention=14d",
            "kafka.topic.min.compaction.lag.ms=5000",
            "kafka.topic.segment.ms=30000",
            "kafka.topic.max.compaction.lag.ms=30000");

    void run(int seconds) throws Exception {
        lexicon.delete();
        List<String> command = new ArrayList<>(List.of("run", "--port", "0"));
        SETTINGS.forEach(setting -> command.addAll(List.of("--set", setting)));
        MeasuredProcess service = lexicon.startCommand(command, "");
        try {
            while (!Files.exists(lexicon.dataDirectory())
                    || new DataDirectory(lexicon.dataDirectory()).findLockOwner() == null) {
                service.requireAlive();
                Thread.sleep(50);
            }
            try (KafkaLoadGenerator loadGenerator = lexicon.createLoadGenerator()) {
                streamDocuments(seconds, loadGenerator, service);
            }
        } finally {
            service.kill();
            lexicon.delete();
        }
    }

    private void streamDocuments(int seconds, KafkaLoadGenerator loadGenerator, MeasuredProcess service) {
        long startNanos = System.nanoTime();
        long tokensPerReport = (long) seconds * TOKENS_PER_SECOND / REPORT_COUNT;
        AtomicLong articleCount = new AtomicLong();
        AtomicLong tokenCount = new AtomicLong();
        corpus.forEachDocument((key, document) -> {
            document.setDate(LocalDate.EPOCH.plusDays(articleCount.getAndIncrement() / ARTICLES_PER_DAY));
            long previousTokenCount = tokenCount.getAndAdd(loadGenerator.sendDocument(document, false));
            loadGenerator.consumeUntil(startNanos + tokenCount.get() * 1_000_000_000L / TOKENS_PER_SECOND);
            if (tokenCount.get() / tokensPerReport > previousTokenCount / tokensPerReport) {
                BenchmarkReport.printRow(
                        "retention, after %,d tokens".formatted(tokenCount.get()),
                        service.sampleUsage(),
                        lexicon.measureDiskBytes(),
                        "%,d tokens retained; Kafka %d MiB"
                                .formatted(
                                        lexicon.readStatus().tokens(),
                                        LexiconUnderTest.measureDiskBytes(
                                                        lexicon.dataDirectory().resolve("kafka"))
                                                >> 20));
            }
            return tokenCount.get() < tokensPerReport * REPORT_COUNT;
        });
        if (tokenCount.get() < tokensPerReport * REPORT_COUNT) {
            throw new IllegalArgumentException(
                    "the corpus ended after %,d tokens; lower --live-seconds".formatted(tokenCount.get()));
        }
    }
}
