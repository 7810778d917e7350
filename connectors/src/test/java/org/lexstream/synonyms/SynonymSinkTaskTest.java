package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.lexstream.synonyms.SynonymFixtures.createAliasGroup;
import static org.lexstream.synonyms.SynonymFixtures.createApprovedNeighbor;
import static org.lexstream.synonyms.SynonymFixtures.createNoun;

import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;

class SynonymSinkTaskTest {
    private static final TopicPartition NEIGHBORS = new TopicPartition("lexstream.neighbors", 0);
    private static final TopicPartition ALIASES = new TopicPartition("lexstream.aliases", 0);
    private static final int SNAPSHOT_SIZE = 100;

    @TempDir
    Path outputDirectory;

    private final MockConsumer<byte[], byte[]> consumer = new MockConsumer<>("earliest");
    private final SynonymSinkTask task = new SynonymSinkTask(_ -> consumer);
    private final Map<String, Object> contextCalls = new HashMap<>();

    @AfterEach
    void stopTask() {
        task.stop();
    }

    private Path getSynonymFile() {
        return outputDirectory.resolve("synonyms.txt");
    }

    private static byte[] encodeEntry(int index) {
        return new AvroSerde<>(Entry.class).encode(createNoun("word" + index, createApprovedNeighbor("other")));
    }

    private void createTopic(TopicPartition partition, long endOffset) {
        consumer.updatePartitions(
                partition.topic(), List.of(new PartitionInfo(partition.topic(), 0, null, null, null)));
        consumer.updateBeginningOffsets(Map.of(partition, 0L));
        consumer.updateEndOffsets(Map.of(partition, endOffset));
    }

    private void scheduleRecord(TopicPartition partition, long offset, String key, byte[] value) {
        consumer.schedulePollTask(() ->
                consumer.addRecord(new ConsumerRecord<>(partition.topic(), 0, offset, key.getBytes(UTF_8), value)));
    }

    /** Starts the task on a mock topic that returns one record per poll. */
    private void startTask(Map<String, String> overrides) {
        createTopic(NEIGHBORS, SNAPSHOT_SIZE);
        for (int index = 0; index < SNAPSHOT_SIZE; index++) {
            consumer.schedulePollTask(() -> assertThat(getSynonymFile()).doesNotExist());
            scheduleRecord(NEIGHBORS, index, "word" + index + "|NOUN", encodeEntry(index));
        }
        Map<String, String> settings = new HashMap<>(Map.of(
                "synonyms.file", getSynonymFile().toString(),
                "synonyms.interval.ms", "1",
                "kafka.bootstrap.servers", "127.0.0.1:1",
                "consumer.override.isolation.level", "read_committed"));
        settings.putAll(overrides);
        task.initialize((SinkTaskContext) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SinkTaskContext.class}, (_, method, arguments) -> {
                    contextCalls.put(method.getName(), arguments[arguments.length - 1]);
                    return null;
                }));
        task.start(settings);
        task.open(List.of(NEIGHBORS));
    }

    private void awaitRuleCount(int expectedCount) {
        await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
            task.put(List.of());
            return Files.exists(getSynonymFile())
                    && Files.readAllLines(getSynonymFile()).size() == expectedCount;
        });
    }

    @Test
    void firstFileContainsFullSnapshotAndConnectResumesAtEndOffset() throws Exception {
        startTask(Map.of());
        assertThat(consumer.assignment())
                .as("the partitions read inside the rebalance callback")
                .isEmpty();
        awaitRuleCount(SNAPSHOT_SIZE);
        assertThat(contextCalls).containsEntry("offset", Map.of(NEIGHBORS, (long) SNAPSHOT_SIZE));
        try (var readerOfOldFile = Files.newBufferedReader(getSynonymFile())) {
            task.put(List.of(new SinkRecord(NEIGHBORS.topic(), 0, null, "word100|NOUN", null, encodeEntry(100), 100)));
            awaitRuleCount(SNAPSHOT_SIZE + 1);
            assertThat(readerOfOldFile.lines()).hasSize(SNAPSHOT_SIZE);
        }
        assertThat(Files.readAllLines(getSynonymFile())).contains("word100 => word100, other");
    }

    @Test
    void aliasesTopicIsFollowedOnceItExists() throws Exception {
        startTask(Map.of("synonyms.language", "fr"));
        awaitRuleCount(SNAPSHOT_SIZE);
        createTopic(ALIASES, 1);
        scheduleRecord(
                ALIASES,
                0,
                "oms",
                new AvroSerde<>(AliasGroup.class).encode(createAliasGroup("oms;organisation de santé*")));
        awaitRuleCount(SNAPSHOT_SIZE + 1);
        assertThat(Files.readAllLines(getSynonymFile())).contains("oms => oms, organisation santé");
        scheduleRecord(ALIASES, 1, "oms", null);
        awaitRuleCount(SNAPSHOT_SIZE);
    }

    @Test
    void stopWordsFollowLanguageHeader() throws Exception {
        startTask(Map.of());
        awaitRuleCount(SNAPSHOT_SIZE);

        createTopic(ALIASES, 1);
        byte[] group = new AvroSerde<>(AliasGroup.class).encode(createAliasGroup("oms;organisation de santé*"));
        ConsumerRecord<byte[], byte[]> record =
                new ConsumerRecord<>(ALIASES.topic(), 0, 0, "oms".getBytes(UTF_8), group);
        record.headers().add(Keys.LANGUAGE_HEADER, "fr".getBytes(UTF_8));
        consumer.schedulePollTask(() -> consumer.addRecord(record));
        awaitRuleCount(SNAPSHOT_SIZE + 1);

        assertThat(Files.readAllLines(getSynonymFile())).contains("oms => oms, organisation santé");
    }

    @Test
    void readUncommittedIsRejected() {
        assertThatThrownBy(() -> startTask(Map.of("consumer.override.isolation.level", "read_uncommitted")))
                .hasMessageContaining("read_committed");
    }
}
