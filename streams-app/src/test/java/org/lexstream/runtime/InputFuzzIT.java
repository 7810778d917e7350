package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.testing.InputFuzzer;
import org.lexstream.testing.InputFuzzer.FuzzRecord;
import org.lexstream.testing.TopologyTestHarness;

/**
 * Sends fuzzed records to random partitions of the four input topics, through counting and ranking, and then rebuilds
 * the lexicon. The properties {@code fuzz.seed}, {@code fuzz.records} and {@code fuzz.settings} select another run.
 */
@Timeout(900)
class InputFuzzIT {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int RECORD_COUNT = Integer.getInteger("fuzz.records", 600);
    private static final String SETTINGS = System.getProperty("fuzz.settings", "language=fr,partitions=2");
    private static final int REFRESH_COUNT = 2;

    private final InputFuzzer fuzzer = new InputFuzzer(SEED);
    private final Random random = new Random(SEED);

    @Test
    void serviceSurvivesAndRebuildGivesSameExport(@TempDir Path directory) throws Exception {
        Settings settings = TopologyTestHarness.parseSettings(
                ("threshold=4,reservoir=8,store.memory.mb=64," + SETTINGS).split(","));
        try (LexiconInstance instance = LexiconInstance.start(
                new LexiconLocator(new DataDirectory(directory.resolve("source")), null, settings), OpenMode.LOAD)) {
            sendAndRefresh(instance, fuzzer.createRecordsAtLimits(0));
            assertThat(instance.getReader().getStatus().rejected()).isZero();
            List<FuzzRecord> oversized = fuzzer.createRecordsAtLimits(1);
            sendAndRefresh(instance, oversized);
            assertThat(instance.getReader().getStatus().rejected()).isEqualTo(oversized.size());
            sendAndRefresh(instance, fuzzer.createAmplifyingRecords());
            assertThat(instance.getReader().getStatus().rejected()).isEqualTo(oversized.size());
            for (int round = 0; round < REFRESH_COUNT; round++) {
                sendAndRefresh(instance, fuzzer.generateRecords(RECORD_COUNT / REFRESH_COUNT));
            }

            LexiconRebuilder rebuilder = new LexiconRebuilder(
                    instance.getClient(),
                    true,
                    directory.resolve("target"),
                    Map.of("partitions", "1", "store.memory.mb", "64"));
            try (LexiconSession target = rebuilder.openTarget()) {
                LexiconStatus status = rebuilder.run(target.getClient(), _ -> {});
                assertThat(status)
                        .usingRecursiveComparison()
                        .comparingOnlyFields(
                                "documents", "sentences", "tokens", "receivedTokens", "entries", "skippedArticles")
                        .isEqualTo(instance.getReader().getStatus());
                assertThat(exportLines(target.getReader()))
                        .hasSizeGreaterThan(100)
                        .containsExactlyElementsOf(exportLines(instance.getReader()));
            }
        }
    }

    private void sendAndRefresh(LexiconInstance instance, List<FuzzRecord> records) throws Exception {
        KafkaCluster cluster = instance.getClient().getCluster();
        List<Future<?>> results = new ArrayList<>();
        try (KafkaProducer<byte[], byte[]> producer = cluster.createProducer(Map.of("compression.type", "none"))) {
            for (FuzzRecord record : records) {
                int partition = random.nextInt(cluster.getPartitionCount(record.topic()));
                results.add(producer.send(new ProducerRecord<>(
                        cluster.getTopicName(record.topic()), partition, record.key(), record.value())));
                // The records of one flush often have equal timestamps on different partitions.
                if (random.nextInt(20) == 0) {
                    producer.flush();
                }
            }
        }
        results.forEach(cluster::awaitResult);
        instance.getAdmin().getRefreshes().runRefresh();
    }

    private static List<String> exportLines(LexiconReader reader) throws IOException {
        StringWriter out = new StringWriter();
        reader.getExporter().write(ExportFormat.JSONL, out);
        reader.getExporter().write(ExportFormat.WORD2VEC, out);
        return out.toString().lines().toList();
    }
}
