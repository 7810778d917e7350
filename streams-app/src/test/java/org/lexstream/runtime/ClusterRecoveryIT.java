package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.lexstream.runtime.RecoveryFixture.encodeDocument;
import static org.lexstream.runtime.RecoveryFixture.exportLexicon;
import static org.lexstream.runtime.RecoveryFixture.readVersions;
import static org.lexstream.runtime.RecoveryFixture.runRefresh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.LogRepair;
import org.lexstream.kafka.MergingTopicReader;
import org.lexstream.kafka.TopicSpecs;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;

/** Each recovery of docs/operations/recovery.md on a user's own cluster. */
@Timeout(600)
class ClusterRecoveryIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    @TempDir
    static Path tempDirectory;

    private static EmbeddedBroker broker;
    private static Admin admin;
    private static String expectedExport;

    /** The lexicon with the default prefix, in the directory {@code main}, has {@link #expectedExport} after each test. */
    @BeforeAll
    static void createLexicon() throws Exception {
        broker = EmbeddedBroker.start(
                tempDirectory.resolve("broker"),
                0,
                Map.of(
                        "log.cleaner.backoff.ms",
                        "200",
                        "log.retention.check.interval.ms",
                        "500",
                        "log.segment.delete.delay.ms",
                        "0"));
        admin = Admin.create(Map.of("bootstrap.servers", broker.getAddress()));
        try (LexiconInstance instance = startInstance("main", "threshold=" + RecoveryFixture.THRESHOLD)) {
            RecoveryFixture.ingest(instance.getClient());
            expireOldArticle(instance.getClient());
            expectedExport = exportLexicon(tempDirectory.resolve("main"));
        }
    }

    /** Turns retention off again, so that only the tombstones on the input topics keep the article out of a replay. */
    private static void expireOldArticle(LexiconClient client) throws InterruptedException {
        Article article = new Article(
                "The old minister signed the old treaty. The old farmer sold the old mill.",
                null,
                null,
                null,
                LocalDate.of(2010, 1, 1),
                "en",
                false);
        client.send(Topic.ARTICLES, "expired", new AvroSerde<>(Article.class).encode(article));
        for (String retention : List.of("1y", "none")) {
            String status = CommandResult.run(
                            "refresh",
                            "--data",
                            tempDirectory.resolve("operator"),
                            "--bootstrap-server",
                            broker.getAddress(),
                            "--set",
                            "retention=" + retention)
                    .requireSuccess();
            assertThat(status).startsWith("3 documents");
        }
        runRefresh(client);
    }

    @AfterAll
    static void stopBroker() {
        admin.close();
        broker.close();
    }

    @Test
    void lexiconOnMirroredInputsWithSamePrefixHasSameExport() throws Exception {
        KafkaCluster source = new KafkaCluster(broker.getAddress(), new Settings(Map.of()));
        try (EmbeddedBroker standby = EmbeddedBroker.start(tempDirectory.resolve("standby"), 0)) {
            KafkaCluster target = new KafkaCluster(standby.getAddress(), source.settings());
            try (Admin targetAdmin = target.createAdmin();
                    KafkaProducer<byte[], byte[]> producer = target.createProducer();
                    MergingTopicReader reader = new MergingTopicReader(source)) {
                for (Topic topic : Topic.inCategories(Topic.Category.INPUT)) {
                    targetAdmin
                            .createTopics(List.of(TopicSpecs.buildNewTopic(target, topic)))
                            .all()
                            .get();
                    reader.readToEnd(topic, new HashMap<>(), record -> {
                        var _ = producer.send(new ProducerRecord<>(
                                record.topic(), record.partition(), record.key(), record.value(), record.headers()));
                    });
                    producer.flush();
                }
            }
            Path data = tempDirectory.resolve("mirror");
            try (LexiconInstance instance = RecoveryFixture.startInstance(
                    data, standby.getAddress(), OpenMode.LOAD, "threshold=" + RecoveryFixture.THRESHOLD)) {
                runRefresh(instance.getClient());
                assertThat(exportLexicon(data)).isEqualTo(expectedExport);
            }
        }
    }

    @Test
    void lostChangelogIsRecomputed() throws Exception {
        assertRecoversFrom(() -> deleteTopics(List.of(Topic.WORD_STORE)));
    }

    @Test
    void logThatEndsBeforeReplicaIsRecomputed() throws Exception {
        assertRecoversFrom(() -> deleteTopics(List.of(Topic.DOCUMENT_STORE)));
    }

    @Test
    void lostInternalTopicsAreRecomputedWithSavedSettings() throws Exception {
        assertRecoversFrom(() -> deleteTopics(Topic.inCategories(Topic.Category.STATE, Topic.Category.TRANSIT)));
    }

    @Test
    void lostGroupOffsetsCountNothingTwice() throws Exception {
        assertRecoversFrom(
                () -> admin.deleteConsumerGroups(List.of("lexstream.app")).all().get());
    }

    private static Void deleteTopics(List<Topic> topics) throws Exception {
        new LogRepair(new KafkaCluster(broker.getAddress(), new Settings(Map.of())), admin)
                .deleteTopics(topics.stream()
                        .map(topic -> topic.getName("lexstream."))
                        .toList());
        return null;
    }

    private static void assertRecoversFrom(Callable<Void> loss) throws Exception {
        Map<String, List<Long>> versions = readVersions(new KafkaCluster(broker.getAddress(), new Settings(Map.of())));
        loss.call();
        try (LexiconInstance instance = startInstance("main")) {
            runRefresh(instance.getClient());
            assertThat(exportLexicon(tempDirectory.resolve("main"))).isEqualTo(expectedExport);
            assertThat(instance.getReader().getStatus().documents()).isEqualTo(3);
            assertThat(readVersions(instance.getClient().getCluster()))
                    .as("subscribers receive nothing")
                    .isEqualTo(versions);
            assertCountsAreUsable(instance.getClient());
            assertThat(exportLexicon(tempDirectory.resolve("main"))).isEqualTo(expectedExport);
        }
    }

    /** Recomputes every list from the stored counts, which a replica alone would not show to be missing. */
    private static void assertCountsAreUsable(LexiconClient client) throws InterruptedException {
        client.send(Topic.SENTENCES, "probe", encodeDocument(new SyntheticCorpus(9).generateSentences(5)));
        client.send(Topic.SENTENCES, "probe", null);
        runRefresh(client);
    }

    @Test
    void emptyDirectoryAndRollingRestartKeepExport() throws Exception {
        List<String> names = List.of("first", "second");
        List<LexiconInstance> instances = new ArrayList<>();
        try {
            for (String name : names) {
                instances.add(startService(name));
            }
            for (int i = 0; i < names.size(); i++) {
                LexiconClient other = instances.get(1 - i).getClient();
                other.send(
                        Topic.SENTENCES,
                        "probe",
                        i == 0 ? encodeDocument(new SyntheticCorpus(9).generateSentences(50)) : null);
                other.requestRefresh();
                instances.get(i).close();
                instances.set(i, startService(names.get(i)));
            }
            for (int i = 0; i < names.size(); i++) {
                runRefresh(instances.get(i).getClient());
                assertThat(exportLexicon(tempDirectory.resolve(names.get(i)))).isEqualTo(expectedExport);
            }
        } finally {
            instances.forEach(LexiconInstance::close);
        }
    }

    @Test
    void idleLexiconDeletesWithdrawnTextAndOfflineReplicaReloads() throws Exception {
        String[] settings = {
            "prefix=idle.",
            "partitions=1",
            "kafka.compression.type=none",
            "kafka.topic.segment.ms=2000",
            "kafka.topic.min.compaction.lag.ms=0",
            "kafka.topic.max.compaction.lag.ms=2000",
            "kafka.topic.delete.retention.ms=3000",
            "kafka.topic.file.delete.delay.ms=0"
        };
        Decision decision = Decisions.validate(Decisions.of(Action.BLOCK, "undoneword", null, Pos.NOUN));
        Document document = SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(20));
        document.setUrl("https://example.org/confidential-text");
        // A task store holds the text of a short document only.
        Document shortDocument = SyntheticCorpus.createDocument(new SyntheticCorpus(2).generateSentences(1));
        shortDocument.setUrl(document.getUrl());
        Path data = tempDirectory.resolve("idle");
        try (LexiconInstance instance = startInstance("idle", settings)) {
            LexiconClient client = instance.getClient();
            client.send(Topic.SENTENCES, "secret", "invalid confidential-text".getBytes(UTF_8));
            client.send(Topic.SENTENCES, "secret", new AvroSerde<>(Document.class).encode(document));
            client.send(Topic.SENTENCES, "short", new AvroSerde<>(Document.class).encode(shortDocument));
            client.send(
                    Topic.CURATION, Decisions.createKey(decision), new AvroSerde<>(Decision.class).encode(decision));
            runRefresh(client);
        }
        assertThat(listDecisions("offline", settings)).contains("undoneword");
        assertThat(findSegmentsWith("confidential-text")).isNotEmpty();
        assertThat(findFilesWith(data.resolve("stores"), "confidential-text")).isNotEmpty();
        assertThat(findFilesWith(data.resolve("replica"), "confidential-text")).isNotEmpty();

        // Keeps the files of the stores, whatever the time since the stop.
        new DataDirectory(data).recordCatchUp(Long.MAX_VALUE);
        try (LexiconInstance instance =
                RecoveryFixture.startInstance(data, broker.getAddress(), OpenMode.SERVE, settings)) {
            LexiconClient client = instance.getClient();

            client.send(Topic.SENTENCES, "secret", null);
            client.send(Topic.SENTENCES, "short", null);
            client.send(Topic.CURATION, Decisions.createKey(decision), null);
            runRefresh(client);
            await().atMost(TIMEOUT)
                    .ignoreExceptions()
                    .untilAsserted(() ->
                            assertThat(findSegmentsWith("confidential-text")).isEmpty());
            await().atMost(TIMEOUT)
                    .ignoreExceptions()
                    .untilAsserted(() ->
                            assertThat(findFilesWith(data, "confidential-text")).isEmpty());
            // Kafka drops an expired tombstone only when it cleans the log again, which takes new records.
            await().atMost(TIMEOUT)
                    .pollInterval(Duration.ofSeconds(1))
                    .ignoreExceptions()
                    .untilAsserted(() -> {
                        runRefresh(client);
                        assertThat(findSegmentsWith("undoneword"))
                                .noneMatch(segment -> segment.toString().contains("app-shared"));
                    });
            assertThat(listDecisions("offline", settings)).doesNotContain("undoneword");
        }
    }

    private static String listDecisions(String directoryName, String[] settings) {
        return CommandResult.run(
                        "curate",
                        "list",
                        "--data",
                        tempDirectory.resolve(directoryName),
                        "--bootstrap-server",
                        broker.getAddress(),
                        "--set",
                        settings[0])
                .requireSuccess();
    }

    private static List<Path> findSegmentsWith(String text) throws IOException {
        return findFilesWith(tempDirectory.resolve("broker"), text);
    }

    /** Searches Kafka's segments and RocksDB's data files. */
    private static List<Path> findFilesWith(Path directory, String text) throws IOException {
        List<Path> matches = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path file : paths.filter(
                            path -> path.toString().matches(".*\\.(log|sst|blob).*") && Files.isRegularFile(path))
                    .toList()) {
                if (Files.readString(file, ISO_8859_1).contains(text)) {
                    matches.add(file);
                }
            }
        }
        return matches;
    }

    private static LexiconInstance startInstance(String directoryName, String... settings) throws Exception {
        return RecoveryFixture.startInstance(
                tempDirectory.resolve(directoryName), broker.getAddress(), OpenMode.LOAD, settings);
    }

    private static LexiconInstance startService(String directoryName) throws Exception {
        return RecoveryFixture.startInstance(tempDirectory.resolve(directoryName), broker.getAddress(), OpenMode.SERVE);
    }
}
