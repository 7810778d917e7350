package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.AliasDocuments;
import org.lexstream.testing.CorpusQueryResults;
import org.lexstream.testing.NaiveDefaultOracle;
import org.lexstream.testing.NaiveJointReranker;
import org.lexstream.testing.NaivePaperOracle;
import org.lexstream.testing.RandomUpdateStream;
import org.lexstream.testing.SyntheticCorpus.GeneratedSentence;
import org.lexstream.testing.TopologyTestHarness;

/** Exactness on a real broker, with records on any partition, and with a restart on an empty data directory. */
@Timeout(300)
class PartitionCountIT {
    @TempDir
    static Path tempDirectory;

    private static EmbeddedBroker broker;

    private record SentUpdate(RandomUpdateStream.Update update, Future<RecordMetadata> result) {
        static final Comparator<SentUpdate> VERSION_ORDER = Comparator.comparing(
                sent -> sent.result.resultNow(),
                Comparator.comparingLong(RecordMetadata::timestamp)
                        .thenComparingInt(RecordMetadata::partition)
                        .thenComparingLong(RecordMetadata::offset));
    }

    private final List<SentUpdate> sentUpdates = new ArrayList<>();

    @BeforeAll
    static void startBroker() throws IOException {
        broker = EmbeddedBroker.start(tempDirectory.resolve("broker"), 0);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void randomUpdateStreamMatchesBatchOracle(int partitions) throws Exception {
        Settings settings = TopologyTestHarness.parseSettings(
                "preset=paper",
                "reservoir=8",
                "partitions=" + partitions,
                "prefix=p" + partitions + ".",
                "store.memory.mb=64");
        RandomUpdateStream stream = new RandomUpdateStream(partitions, 150);
        List<RandomUpdateStream.Update> steps = stream.getUpdates();
        int restartIndex = partitions == 2 ? steps.size() / 2 : 0;
        if (restartIndex > 0) {
            try (LexiconInstance first = startInstance("first" + partitions, settings)) {
                sendUpdates(steps.subList(0, restartIndex), first.getClient(), partitions);
            }
        }
        try (LexiconInstance instance = startInstance("second" + partitions, settings)) {
            sendUpdates(steps.subList(restartIndex, steps.size()), instance.getClient(), partitions);

            assertThat(NaivePaperOracle.formatLines(
                            new LexiconView(instance.getClient().getReplica())))
                    .isNotEmpty()
                    .isEqualTo(new NaivePaperOracle(listActiveSentences(), settings).formatLines());
            assertThat(CorpusQueryResults.format(instance.getReader().getView()))
                    .isEqualTo(CorpusQueryResults.formatExpected(
                            getActiveRecords(), tempDirectory.resolve("expected" + partitions), "preset=paper"));
        }
    }

    @Test
    void defaultPresetWithDefinitionsMatchesBatchOracle() throws Exception {
        int partitions = 3;
        Settings settings = TopologyTestHarness.parseSettings(
                "threshold=4", "reservoir=12", "partitions=" + partitions, "prefix=joint.", "store.memory.mb=64");
        RandomUpdateStream stream = new RandomUpdateStream(8, 150);
        try (LexiconInstance instance = startInstance("joint", settings)) {
            LexiconClient client = instance.getClient();
            AvroSerde<Definition> serde = new AvroSerde<>(Definition.class);
            try (KafkaProducer<byte[], byte[]> producer = client.getCluster().createProducer()) {
                for (Map.Entry<String, Definition> sense :
                        NaiveJointReranker.createDefinitions().entrySet()) {
                    producer.send(new ProducerRecord<>(
                                    client.getCluster().getTopicName(Topic.DEFINITIONS),
                                    sense.getKey().getBytes(UTF_8),
                                    serde.encode(sense.getValue())))
                            .get();
                }
            }
            sendUpdates(stream.getUpdates(), client, partitions);
            ConceptSpace space = instance.getReader().loadConceptSpace();
            assertThat(space.getDefinedWords()).isNotEmpty();
            assertThat(NaivePaperOracle.formatLines(new LexiconView(client.getReplica())))
                    .isNotEmpty()
                    .containsExactlyElementsOf(
                            new NaiveDefaultOracle(listActiveSentences(), settings).formatLines(space));
        }
    }

    @Test
    void aliasGroupsMatchOnePartitionWithOnlyActiveDocuments() throws Exception {
        Random random = new Random(1);
        Map<String, Document> activeDocuments = new TreeMap<>();
        Settings settings = TopologyTestHarness.parseSettings(
                "language=fr", "partitions=3", "prefix=aliases.", "store.memory.mb=64");
        try (LexiconInstance instance = startInstance("aliases", settings);
                TopologyTestHarness reference =
                        new TopologyTestHarness(tempDirectory.resolve("reference"), "language=fr")) {
            LexiconClient client = instance.getClient();
            for (int step = 1; step <= 200; step++) {
                String key = "document" + random.nextInt(60);
                Document document = activeDocuments.compute(
                        key, (_, _) -> random.nextInt(4) == 0 ? null : AliasDocuments.generateDocument(random));
                client.send(
                        Topic.SENTENCES,
                        key,
                        document == null ? null : client.getCodec().encode("", document));
                if (step % 100 == 0) {
                    client.awaitPublished(client.requestRefresh(), () -> {});
                }
            }
            activeDocuments.forEach((key, document) -> reference.send(Topic.SENTENCES, key, document));
            reference.runRefresh();

            assertThat(AliasDocuments.readGroups(instance.getReader().getView()))
                    .hasSizeGreaterThan(4)
                    .isEqualTo(AliasDocuments.readGroups(reference.getLexicon()));
        }
    }

    /** Returns the last version of each key, in the documented order of versions. */
    private Map<String, List<GeneratedSentence>> getActiveRecords() {
        Map<String, List<GeneratedSentence>> sentencesByKey = new TreeMap<>();
        sentUpdates.stream()
                .sorted(SentUpdate.VERSION_ORDER)
                .map(SentUpdate::update)
                .forEach(update -> sentencesByKey.compute(update.key(), (_, _) -> update.sentences()));
        return sentencesByKey;
    }

    private List<GeneratedSentence> listActiveSentences() {
        return getActiveRecords().values().stream().flatMap(List::stream).toList();
    }

    private static LexiconInstance startInstance(String name, Settings settings) throws Exception {
        return LexiconInstance.start(
                new LexiconLocator(new DataDirectory(tempDirectory.resolve(name)), broker.getAddress(), settings),
                OpenMode.LOAD);
    }

    private void sendUpdates(List<RandomUpdateStream.Update> steps, LexiconClient client, int partitions)
            throws Exception {
        Random random = new Random(partitions);
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        try (KafkaProducer<byte[], byte[]> producer = client.getCluster().createProducer()) {
            for (int i = 0; i < steps.size(); i++) {
                RandomUpdateStream.Update step = steps.get(i);
                byte[] value = step.toDocument() == null ? null : serde.encode(step.toDocument());
                var sent = producer.send(new ProducerRecord<>(
                        client.getCluster().getTopicName(Topic.SENTENCES),
                        random.nextInt(partitions),
                        step.key().getBytes(UTF_8),
                        value));
                sentUpdates.add(new SentUpdate(step, sent));
                // The records of one flush often get equal timestamps on different partitions.
                if (i % 25 == 0) {
                    producer.flush();
                }
                if (i == steps.size() / 2) {
                    producer.flush();
                    if (partitions % 2 == 0) {
                        client.awaitInputCounted();
                    } else {
                        client.awaitCounted(client.requestRefresh(), () -> {});
                    }
                }
            }
        }
        client.awaitPublished(client.requestRefresh(), () -> {});
    }
}
