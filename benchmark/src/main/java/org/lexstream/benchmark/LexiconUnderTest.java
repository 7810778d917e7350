package org.lexstream.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.io.KeyPrefix;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** A lexicon that is operated through the launcher, with default settings and a fixed maximum heap size. */
record LexiconUnderTest(Path dataDirectory, String maxHeapSize) {
    private static final String LAUNCHER = "./lexstream";
    private static final Duration IDLE_CHECK_INTERVAL = Duration.ofSeconds(10);

    /** A service that uses less than this share of a core for one interval is idle. */
    private static final double IDLE_CORE_SHARE = 0.15;

    MeasuredProcess startCommand(List<String> arguments, String input) throws IOException {
        List<String> command = new ArrayList<>(List.of(LAUNCHER));
        command.addAll(arguments);
        command.addAll(List.of("--data", dataDirectory.toString()));
        return MeasuredProcess.start(
                command,
                Map.of(
                        "LEXSTREAM_OPTS",
                        "-Xmx" + maxHeapSize + " " + System.getenv().getOrDefault("LEXSTREAM_OPTS", "")),
                input);
    }

    /** Starts the service on the port of {@code http}, and returns once it answers a lookup. */
    MeasuredProcess startService(HttpLoadGenerator http) throws IOException, InterruptedException {
        MeasuredProcess service =
                startCommand(List.of("run", "--port", "" + http.port(), "--set", "broker.port=0"), "");
        while (!http.tryLookup(http.words().getFirst())) {
            service.requireAlive();
            Thread.sleep(50);
        }
        return service;
    }

    /** Like {@link #startService}, but also waits until it has loaded its index, warmed up and searched for trends. */
    MeasuredProcess startIdleService(HttpLoadGenerator http) throws IOException, InterruptedException {
        MeasuredProcess service = startService(http);
        double previousCpuSeconds;
        do {
            previousCpuSeconds = service.sampleUsage().getCpuSeconds();
            Thread.sleep(IDLE_CHECK_INTERVAL);
            service.requireAlive();
        } while (service.sampleUsage().getCpuSeconds() - previousCpuSeconds
                > IDLE_CORE_SHARE * IDLE_CHECK_INTERVAL.toSeconds());
        return service;
    }

    /** Ingests {@code files} into an empty data directory and prints the measurements. */
    void measureBackfill(String name, List<Path> files, String... options) throws IOException, InterruptedException {
        delete();
        MeasuredProcess process = startCommand(
                        Stream.of(
                                        Stream.of("ingest"),
                                        Stream.of(options),
                                        files.stream().map(Path::toString))
                                .flatMap(arguments -> arguments)
                                .toList(),
                        "")
                .awaitSuccess();
        String throughputLine = process.getStderrPrefix()
                .lines()
                .filter(line -> line.startsWith("counted "))
                .findFirst()
                .orElse("");
        BenchmarkReport.printRow(
                name,
                process,
                measureDiskBytes(),
                throughputLine + "; " + process.getStdoutPrefix().strip());
    }

    /** Returns the lemmas of all noun entries. */
    List<String> listNounLemmas() {
        List<String> nouns = new ArrayList<>();
        try (ReplicaStore store = ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory())) {
            store.getTable(Tables.ENTRIES.withRawValues())
                    .forEachStartingWith(new Word("", WordClass.NOUN), (word, _) -> nouns.add(word.lemma()));
        }
        return nouns;
    }

    /** Returns the lemmas of the noun entries, the most frequent first. */
    List<String> listNounsByFrequency() {
        Map<String, Long> frequencies = new TreeMap<>();
        forEachEntry(entry -> {
            if (entry.getPos() == Pos.NOUN) {
                frequencies.put(entry.getLemma(), entry.getFrequency());
            }
        });
        return frequencies.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the lemma that occurs in the most neighbor lists, with that list count. */
    Map.Entry<String, Long> findMostFrequentNeighbor() {
        Map<String, Long> listCountsByLemma = new HashMap<>();
        forEachEntry(entry ->
                entry.getNeighbors().forEach(neighbor -> listCountsByLemma.merge(neighbor.getLemma(), 1L, Long::sum)));
        return Collections.max(listCountsByLemma.entrySet(), Map.Entry.comparingByValue());
    }

    void forEachEntry(Consumer<Entry> action) {
        try (ReplicaStore store = openReplica()) {
            new LexiconView(store).forEachEntry(action);
        }
    }

    LexiconStatus readStatus() {
        try (ReplicaStore store = openReplica()) {
            return LexiconStatus.of(new LexiconView(store));
        }
    }

    /** Returns the id of any one document. */
    String findDocumentId() {
        List<String> ids = new ArrayList<>();
        try (ReplicaStore store = openReplica()) {
            store.getTable(Tables.DOCUMENTS)
                    .scan(KeyPrefix.all(), null, (key, _) -> !ids.add(Keys.document(key.recordKey())));
        }
        return ids.getFirst();
    }

    ReplicaStore openReplica() {
        return ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory());
    }

    /** Connects a load generator to the broker of the running service. */
    KafkaLoadGenerator createLoadGenerator() {
        return new KafkaLoadGenerator(
                requireNonNull(new DataDirectory(dataDirectory).findLockOwner()).bootstrapServers());
    }

    long measureDiskBytes() throws IOException {
        return measureDiskBytes(dataDirectory);
    }

    static long measureDiskBytes(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        } catch (UncheckedIOException _) {
            // The service deleted a file during the walk.
            return measureDiskBytes(directory);
        }
    }

    LexiconUnderTest copyTo(Path targetDirectory) throws IOException {
        LexiconUnderTest copy = new LexiconUnderTest(targetDirectory, maxHeapSize);
        copy.delete();
        FileUtils.copyDirectory(dataDirectory.toFile(), targetDirectory.toFile());
        return copy;
    }

    void delete() throws IOException {
        FileUtils.deleteDirectory(dataDirectory.toFile());
    }
}
