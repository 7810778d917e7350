package org.lexstream.benchmark;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.evaluation.GoldStandard;
import org.lexstream.text.WordClass;

/**
 * Measures a day of feed polls on a service: first one poll and the three minutes after it, and then 96 polls with no
 * pause between them. The lexicon has every file of the corpus but the last, whose documents the polls bring.
 */
record PollingScenario(LexiconUnderTest lexicon, List<Path> files) {
    private static final int ARTICLES_PER_POLL = 10;
    private static final int POLLS_PER_DAY = 96;
    /** A service starts a full refresh 12 hours after a change. The scenario requests it instead. */
    private static final int POLLS_PER_REFRESH = POLLS_PER_DAY / 2;

    private static final Duration OBSERVATION_TIME = Duration.ofMinutes(3);

    private static final Duration QUIET_TIME = Duration.ofSeconds(1);

    void run() throws Exception {
        Deque<Document> documents = new ArrayDeque<>();
        int documentCount = (POLLS_PER_DAY + 1) * ARTICLES_PER_POLL;
        new BenchmarkCorpus(List.of(files.getLast()))
                .forEachDocument((_, document) -> documents.add(document) && documents.size() < documentCount);
        if (files.size() < 2 || documents.size() < documentCount) {
            throw new IllegalArgumentException(
                    "polls needs two or more files, and %d documents in the last".formatted(documentCount));
        }
        lexicon.measureBackfill("ingest all files but the last", files.subList(0, files.size() - 1));
        MeasuredProcess service = lexicon.startIdleService(HttpLoadGenerator.forFreePort(lexicon.listNounLemmas()));
        try (KafkaLoadGenerator loadGenerator = lexicon.createLoadGenerator()) {

            measureFirstPoll(documents, loadGenerator, service);
            measureDay(documents, loadGenerator, service);
        } finally {
            service.kill();
            lexicon.delete();
        }
    }

    private static void measureFirstPoll(
            Deque<Document> documents, KafkaLoadGenerator loadGenerator, MeasuredProcess service) {
        double initialCpuSeconds = service.sampleUsage().getCpuSeconds();
        sendPoll(documents, loadGenerator);
        loadGenerator.consumeUntil(System.nanoTime() + OBSERVATION_TIME.toNanos());
        BenchmarkReport.printRow(
                "one poll of 10 articles",
                (double) OBSERVATION_TIME.toSeconds(),
                "%.1f CPU-s; %,d lists"
                        .formatted(
                                service.sampleUsage().getCpuSeconds() - initialCpuSeconds,
                                loadGenerator.getListCount()));
    }

    private void measureDay(Deque<Document> documents, KafkaLoadGenerator loadGenerator, MeasuredProcess service)
            throws Exception {
        long startNanos = System.nanoTime();
        long initialByteCount = loadGenerator.getListByteCount();
        double initialCpuSeconds = service.sampleUsage().getCpuSeconds();
        List<String> precisions = new ArrayList<>();
        for (int poll = 1; poll <= POLLS_PER_DAY; poll++) {
            sendPoll(documents, loadGenerator);
            loadGenerator.consumeUntilQuiet(QUIET_TIME);
            if (poll % POLLS_PER_REFRESH == 0) {
                double livePrecision = measurePrecision();
                lexicon.startCommand(List.of("refresh"), "").awaitSuccess();
                loadGenerator.consumeUntilQuiet(QUIET_TIME);
                precisions.add("%.1f live, %.1f exact".formatted(livePrecision, measurePrecision()));
            }
        }
        BenchmarkReport.printRow(
                "96 polls and 2 full refreshes",
                (System.nanoTime() - startNanos) / 1e9,
                "%.0f CPU-s; %,d MiB of lists; P@1 of nouns against WordNet before and after each refresh: %s"
                        .formatted(
                                service.sampleUsage().getCpuSeconds() - initialCpuSeconds,
                                (loadGenerator.getListByteCount() - initialByteCount) >> 20,
                                String.join("; ", precisions)));
    }

    private static void sendPoll(Deque<Document> documents, KafkaLoadGenerator loadGenerator) {
        IntStream.range(0, ARTICLES_PER_POLL).forEach(_ -> loadGenerator.sendDocument(documents.remove(), false));
    }

    private double measurePrecision() {
        Map<String, String> firstNeighbors = new HashMap<>();
        lexicon.forEachEntry(entry -> {
            if (entry.getPos() == Pos.NOUN && !entry.getNeighbors().isEmpty()) {
                firstNeighbors.put(
                        entry.getLemma(), entry.getNeighbors().getFirst().getLemma());
            }
        });
        return GoldStandard.fromWordNet(WordClass.NOUN, firstNeighbors.keySet(), /* includesTerms= */ false)
                .related()
                .entrySet()
                .stream()
                .mapToInt(gold -> gold.getValue().contains(firstNeighbors.get(gold.getKey())) ? 100 : 0)
                .average()
                .orElse(0);
    }
}
