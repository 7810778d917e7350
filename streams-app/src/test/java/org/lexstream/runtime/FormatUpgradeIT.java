package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Change;
import org.lexstream.avro.ChangeKind;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordVector;
import org.lexstream.cli.Main;
import org.lexstream.config.Settings;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.MergingTopicReader;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.ChildProcess;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.StoredLexicon;
import org.lexstream.text.WordClass;

/**
 * Upgrades a lexicon that release 0.1.0 stored, with {@code threshold=9}. In the archive, {@code data/} is its data
 * directory, and {@code expected/TOPIC/KEY} are the input records of an equivalent fresh lexicon. Its keys are:
 *
 * <ul>
 *   <li>{@code kept}, {@code replaced}: ordinary documents.
 *   <li>{@code withdrawn}: the only source of the removed entry {@code removedword}, saved as {@code withdrawn.avro}.
 *   <li>{@code behind-rejected}, a pin and a definition: compacted away behind a rejected replacement.
 *   <li>{@code parts#2}: withdrawn by a last part that was compacted away.
 *   <li>{@code expired}: removed by a retention window that was later turned off.
 *   <li>{@code article}, {@code foreign}, {@code reparsed}: articles that were annotated, skipped, and replaced by a
 *       parser's document.
 *   <li>{@code pending}, {@code pending-article}, {@code pending-withdrawal}: not yet consumed. The last removes the
 *       published entry {@code staleword}.
 * </ul>
 *
 * It also has a blocked word, the health of one feed, and a reported trend for {@code nounaa}.
 */
@Timeout(900)
class FormatUpgradeIT {

    private static final List<String> STEP_MESSAGES =
            List.of("upgrade: checking", "upgrade: deleting", "upgrade: converting", "upgrade: replaying");
    /** The day on which the stored lexicon reported its trend. */
    private static final long TREND_DAY = 18_414;

    private static String expectedExport;

    @TempDir
    Path tempDirectory;

    @BeforeAll
    static void exportFreshLexicon(@TempDir Path directory) throws Exception {
        StoredLexicon.unpackArchive(1, directory);
        Path fresh = directory.resolve("fresh");
        try (LexiconInstance instance = startInstance(fresh, Map.of("threshold", "9"), OpenMode.LOAD)) {
            LexiconClient client = instance.getClient();
            for (Topic topic : List.of(Topic.CURATION, Topic.DEFINITIONS, Topic.ARTICLES, Topic.SENTENCES)) {
                try (Stream<Path> files =
                        Files.list(directory.resolve("expected").resolve(topic.getName("")))) {
                    for (Path file : files.toList()) {
                        String key = URLDecoder.decode(file.getFileName().toString(), UTF_8);
                        client.send(topic, key, Files.readAllBytes(file));
                    }
                }
            }
            client.awaitPublished(client.requestRefresh(), () -> {});
        }
        expectedExport = CommandResult.run("export", "--data", fresh).requireSuccess();
        assertThat(expectedExport).contains("nounaa");
    }

    @Test
    void upgradeKilledAtEveryStepEndsLikeFreshLexicon() throws Exception {
        StoredLexicon.unpackArchive(1, tempDirectory);
        Path data = tempDirectory.resolve("data");
        Instant startTime = Instant.now();
        for (int step = 0; step < STEP_MESSAGES.size(); step++) {
            killUpgradeAt(data, STEP_MESSAGES.subList(step, STEP_MESSAGES.size()));
        }

        // A query completes the upgrade, and does not store its own ranking setting.
        assertThat(CommandResult.run("export", "--data", data, "--set", "threshold=3")
                        .requireSuccess())
                .isEqualTo(expectedExport);
        assertThat(CommandResult.run("curate", "list", "--data", data).requireSuccess())
                .contains("nounac", "nounad");

        try (LexiconInstance instance = startInstance(data, Map.of(), OpenMode.MAINTAIN)) {
            LexiconClient client = instance.getClient();
            assertStateWasCarriedOver(client.getReplica());
            assertOutputTopicsFollowOn(client.getCluster(), startTime);
            assertLaterInputContinuesOldState(client, startTime);
        }
    }

    /** Kills a query once it logs any of {@code messages}. An earlier run may have passed the first before it died. */
    private static void killUpgradeAt(Path data, List<String> messages) throws IOException {
        Files.deleteIfExists(Path.of(data + ".log"));
        ChildProcess child = ChildProcess.start(data, Main.class, List.of("status", "--data", data.toString()));
        try {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> {
                        child.assertAlive();
                        return messages.stream().anyMatch(child.readLog()::contains);
                    });
        } finally {
            child.kill();
        }
    }

    private static void assertStateWasCarriedOver(ReplicaReader replica) {
        assertThat(replica.findManifest().settings()).containsEntry("threshold", "9");
        assertThat(listKeys(replica.getTable(Tables.DEFINITIONS))).containsExactly("nounaa-1", "nounab-1");
        assertThat(listKeys(replica.getTable(Tables.FEED_HEALTH))).containsExactly("http://127.0.0.1/feed");
        assertThat(listKeys(replica.getTable(Tables.SKIPPED_ARTICLES))).containsExactly("foreign");
        assertThat(countSkippedArticles(replica)).isEqualTo(1);
        assertThat(listDocumentKeys(replica))
                .containsExactlyInAnyOrder(
                        "kept", "replaced", "behind-rejected", "article", "reparsed", "pending", "pending-article");
    }

    private static void assertOutputTopicsFollowOn(KafkaCluster cluster, Instant startTime) {
        assertThat(readVersions(cluster, Topic.NEIGHBORS, Entry.class, Entry::getVersion))
                .containsKey("nounaa|NOUN")
                .doesNotContainKey("staleword|NOUN");
        assertThat(readVersions(cluster, Topic.VECTORS, WordVector.class, WordVector::getVersion))
                .containsKey("nounaa|NOUN")
                .doesNotContainKey("staleword|NOUN");
        List<Change> changes = readChangesSince(cluster, startTime);
        assertThat(changes)
                .filteredOn(change -> change.getLemma().equals("staleword"))
                .map(Change::getKind)
                .containsExactly(ChangeKind.REMOVED);
        assertThat(changes)
                .as("an entry that stays is neither removed nor new")
                .filteredOn(change -> change.getLemma().equals("nounaa"))
                .noneMatch(change -> change.getKind() == ChangeKind.NEW || change.getKind() == ChangeKind.REMOVED);
    }

    private void assertLaterInputContinuesOldState(LexiconClient client, Instant startTime) throws Exception {
        client.send(Topic.SENTENCES, "withdrawn", Files.readAllBytes(tempDirectory.resolve("withdrawn.avro")));
        client.send(Topic.ARTICLES, "article", null);
        client.send(Topic.ARTICLES, "foreign", null);
        client.sendControlMessage(new ControlMessage.TrendsDetected(
                0,
                TREND_DAY + 1,
                Stream.of("nounaa", "nounab")
                        .map(lemma -> new ControlMessage.TrendsDetected.Event(
                                ChangeKind.NEW_WORD, lemma, WordClass.NOUN, List.of()))
                        .toList()));
        client.awaitPublished(client.requestRefresh(), () -> {});

        KafkaCluster cluster = client.getCluster();
        assertThat(readVersions(cluster, Topic.NEIGHBORS, Entry.class, Entry::getVersion)
                        .get("removedword|NOUN"))
                .isGreaterThan(2);
        assertThat(readVersions(cluster, Topic.VECTORS, WordVector.class, WordVector::getVersion)
                        .get("removedword|NOUN"))
                .isGreaterThan(1);
        assertThat(listDocumentKeys(client.getReplica())).contains("withdrawn").doesNotContain("article");
        assertThat(countSkippedArticles(client.getReplica())).isZero();
        assertThat(readChangesSince(cluster, startTime))
                .filteredOn(change -> change.getKind() == ChangeKind.NEW_WORD)
                .map(Change::getLemma)
                .containsExactly("nounab");
    }

    @Test
    void upgradeOnSecuredClusterWaitsForOldInstancesAndNeedsOnlyServiceAcls() throws Exception {
        StoredLexicon.unpackArchive(1, tempDirectory);
        Files.move(tempDirectory.resolve("data/kafka"), tempDirectory.resolve("broker"));
        try (SecuredBroker broker = new SecuredBroker(tempDirectory)) {
            Map<String, String> settings = broker.buildServiceSettings("lexstream.", SecuredBroker.PASSWORD);
            broker.createTopicsAndAcls(settings, Set.of());
            // The first directory has the format-1 stores of an instance on this cluster; the second is empty.
            Path first = tempDirectory.resolve("data");
            new DataDirectory(first)
                    .writeConnection(
                            new DataDirectory.Connection(broker.getAddress(), "lexstream.", "lexstream-first"));
            Path second = tempDirectory.resolve("second");

            try (var _ = broker.joinGroup("lexstream.app", "old-instance")) {
                CommandResult refused =
                        broker.runCommand("export", first, settings, "--set", "kafka.session.timeout.ms=500");
                assertThat(refused.exitCode()).isEqualTo(1);
                assertThat(refused.stderr()).contains("earlier release", "old-instance");
            }

            try (ExecutorService executor = Executors.newFixedThreadPool(2)) {
                List<Future<CommandResult>> exports = Stream.of(first, second)
                        .map(data -> executor.submit(() -> broker.runCommand("export", data, settings)))
                        .toList();
                for (Future<CommandResult> export : exports) {
                    assertThat(export.get().requireSuccess()).isEqualTo(expectedExport);
                }
            }
        }
    }

    private static LexiconInstance startInstance(Path data, Map<String, String> settings, OpenMode mode)
            throws IOException, InterruptedException {
        return LexiconInstance.start(new LexiconLocator(new DataDirectory(data), null, new Settings(settings)), mode);
    }

    private static <K> List<K> listKeys(ReadOnlyTable<K, ?> table) {
        List<K> keys = new ArrayList<>();
        table.forEach((key, _) -> keys.add(key));
        return keys;
    }

    private static List<String> listDocumentKeys(ReplicaReader replica) {
        List<String> keys = new ArrayList<>();
        replica.getTable(Tables.DOCUMENTS).forEach((key, document) -> {
            if (!document.withdrawn()) {
                keys.add(key.recordKey());
            }
        });
        return keys;
    }

    private static long countSkippedArticles(ReplicaReader replica) {
        ReadOnlyTable<Integer, Long> counts = replica.getTable(Tables.SKIPPED_ARTICLE_COUNTS);
        return listKeys(counts).stream().mapToLong(counts::get).sum();
    }

    /** Returns the version of each live key, and fails if any record does not increase the version of its key. */
    private static <T extends SpecificRecord> Map<String, Long> readVersions(
            KafkaCluster cluster, Topic topic, Class<T> type, ToLongFunction<T> getVersion) {
        AvroSerde<T> serde = new AvroSerde<>(type);
        Map<String, Long> lastVersions = new HashMap<>();
        Map<String, Long> liveVersions = new HashMap<>();
        try (MergingTopicReader reader = new MergingTopicReader(cluster)) {
            reader.readToEnd(topic, new HashMap<>(), record -> {
                String key = new String(record.key(), UTF_8);
                if (record.value() == null) {
                    liveVersions.remove(key);
                    return;
                }
                long version = getVersion.applyAsLong(serde.decode(record.value()));
                assertThat(version).as("the version of %s", key).isGreaterThan(lastVersions.getOrDefault(key, 0L));
                lastVersions.put(key, version);
                liveVersions.put(key, version);
            });
        }
        return liveVersions;
    }

    private static List<Change> readChangesSince(KafkaCluster cluster, Instant startTime) {
        AvroSerde<Change> serde = new AvroSerde<>(Change.class);
        List<Change> changes = new ArrayList<>();
        try (MergingTopicReader reader = new MergingTopicReader(cluster)) {
            reader.readToEnd(Topic.CHANGES, new HashMap<>(), record -> changes.add(serde.decode(record.value())));
        }
        changes.removeIf(change -> change.getAt().isBefore(startTime));
        return changes;
    }
}
