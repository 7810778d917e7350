package org.lexstream.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.OpenMode;
import org.lexstream.serde.Keys;
import org.lexstream.testing.AmbiguousCorpus;
import org.lexstream.testing.ChildProcess;
import org.lexstream.testing.CommandResult;

/**
 * Feeds a {@link Deployment} and injects its faults, each into a chosen stage of a full refresh. Every instance must end
 * with the export of a fault-free run. The seed fixes the order of the faults, but not their timing.
 */
final class FaultInjector implements AutoCloseable {
    private static final int INITIAL_BATCH_COUNT = 8;
    private static final int MAX_REFRESHES_PER_FAULT = 30;

    private final Deployment deployment;
    private final KafkaCluster cluster;
    private final WorkloadGenerator workload;
    private final Map<String, Integer> faultCountsByStage;
    private final VersionCheckingSubscriber subscriber;
    private final long startNanos = System.nanoTime();
    private KafkaProducer<byte[], byte[]> producer;
    private RefreshWatcher watcher;
    private int refreshRequestCount;

    /** Each fault goes to the stage with the lowest count in {@code faultCountsByStage}, which is updated. */
    FaultInjector(Deployment deployment, long seed, Map<String, Integer> faultCountsByStage) {
        this.deployment = deployment;
        this.faultCountsByStage = faultCountsByStage;
        cluster = deployment.cluster;
        workload = new WorkloadGenerator(seed);
        subscriber = new VersionCheckingSubscriber(cluster);
        openClients();
    }

    void run(int faultCount) throws Exception {
        deployment.start();
        waitUntil("the instances", deployment::areInstancesStarted);
        for (int i = 0; i < INITIAL_BATCH_COUNT; i++) {
            sendBatch();
        }
        List<Deployment.Fault> remainingFaults = new ArrayList<>();
        for (int i = 1; i <= faultCount; i++) {
            if (remainingFaults.isEmpty()) {
                remainingFaults.addAll(deployment.listFaults());
                Collections.shuffle(remainingFaults, deployment.random);
            }
            Deployment.Fault fault = remainingFaults.removeFirst();
            String stage = feedUntilLeastHitStage();
            fault.injection().run();
            faultCountsByStage.merge(stage, 1, Integer::sum);
            logProgress("fault %d, in %s: %s".formatted(i, stage, fault.name()));
            if (fault.resetsInternalTopics()) {
                closeClients();
                waitUntil("the recovery", deployment::areInstancesStarted);
                openClients();
            }
        }
        sendBatch();
        long request = requestRefresh();
        waitUntil("the last refresh", () -> watcher.status.completedRequest() >= request);
        waitUntil("the instances", deployment::areInstancesStarted);
        logProgress(refreshRequestCount + " refreshes were requested");
        assertExportsMatchReference();
    }

    /**
     * Sends input until a refresh has advanced since the last fault, and is in a stage that has had the fewest faults.
     * Returns that stage. A short stage can be missed, and then takes another refresh.
     */
    private String feedUntilLeastHitStage() throws Exception {
        int minCount = RefreshWatcher.STAGES.stream()
                .mapToInt(stage -> faultCountsByStage.getOrDefault(stage, 0))
                .min()
                .orElseThrow();
        List<String> targetStages = RefreshWatcher.STAGES.stream()
                .filter(stage -> faultCountsByStage.getOrDefault(stage, 0) == minCount)
                .toList();
        watcher.catchUp();
        long startPosition = watcher.getPosition();
        BooleanSupplier isInTargetStage =
                () -> targetStages.contains(watcher.getStage()) && watcher.getPosition() > startPosition;

        for (int attempt = 0; attempt < MAX_REFRESHES_PER_FAULT; attempt++) {
            sendBatch();
            long request = requestRefresh();
            waitUntil(
                    "one of the stages " + targetStages,
                    () -> isInTargetStage.getAsBoolean() || watcher.status.completedRequest() >= request);
            if (isInTargetStage.getAsBoolean()) {

                return watcher.getStage();
            }
        }
        throw new AssertionError("no refresh was observed in any of the stages " + targetStages);
    }

    private void sendBatch() throws Exception {
        List<Future<RecordMetadata>> results = workload.generateBatch().stream()
                .map(record -> producer.send(new ProducerRecord<>(
                        cluster.getTopicName(record.topic()),
                        Keys.partition(record.key(), cluster.getPartitionCount(record.topic())),
                        record.key().getBytes(UTF_8),
                        record.value())))
                .toList();
        producer.flush();
        for (Future<RecordMetadata> result : results) {
            result.get();
        }
    }

    /** Returns the id of the request. */
    private long requestRefresh() throws Exception {
        refreshRequestCount++;
        return producer.send(new ProducerRecord<byte[], byte[]>(
                        cluster.getTopicName(Topic.CONTROL),
                        0,
                        null,
                        null,
                        new ControlMessage.RefreshRequest().toHeaders()))
                .get()
                .offset();
    }

    private void assertExportsMatchReference() throws Exception {
        Path referenceDirectory = deployment.workDirectory.resolve("reference");
        Settings settings = new Settings(Map.of("retention", WorkloadGenerator.RETENTION));
        long documentCount;
        try (LexiconInstance reference = LexiconInstance.start(
                new LexiconLocator(new DataDirectory(referenceDirectory), null, settings), OpenMode.LOAD)) {
            LexiconClient client = reference.getClient();
            workload.generatedRecords.forEach(record -> client.send(record.topic(), record.key(), record.value()));
            client.awaitPublished(client.requestRefresh(), () -> {});
            assertThat(reference.getReader().getStatus().rejected()).isZero();
            documentCount = reference.getReader().getStatus().documents();
        }
        List<String> expected = readExports(referenceDirectory);
        long entryCount = expected.stream()
                .filter(line -> line.matches("[^\t]*\t[^\t]*\t1\t.*"))
                .count();
        assertThat(entryCount).isGreaterThan(100);
        assertThat(expected).as("the articles have entries").anyMatch(line -> line.startsWith("minister\t"));
        assertThat(expected).as("the documents define acronyms").anyMatch(line -> line.contains(" board => "));
        assertThat(expected).as("the nouns have senses").anyMatch(line -> line.contains("\"id\":\"nounaa|NOUN"));
        for (ChildProcess instance : deployment.instances) {
            // This returns once the instance's own replica holds the last refresh.
            assertThat(CommandResult.run("refresh", "--data", instance.getDataDirectory())
                            .requireSuccess())
                    .startsWith(documentCount + " documents");
            assertThat(readExports(instance.getDataDirectory()))
                    .as("the exports of %s", instance)
                    .isEqualTo(expected);
        }
        waitUntil("the subscriber to hold every entry", () -> subscriber.entryKeys.size() == entryCount);
        logProgress(
                "%d instances export the %,d entries of the fault-free run, after %,d updates with increasing versions"
                        .formatted(deployment.instances.size(), entryCount, subscriber.updateCount));
    }

    private static List<String> readExports(Path dataDirectory) {
        Stream<String> outputs = Stream.of(
                        "export --format tsv",
                        "export --format word2vec",
                        "export --format solr",
                        "collocations nounaa --json",
                        "collocations minister --json",
                        "frequency nounaa --json",
                        "concordance nounab --limit 1000 --json")
                .flatMap(command -> CommandResult.run(
                                Stream.concat(Stream.of(command.split(" ")), Stream.of("--data", dataDirectory))
                                        .toArray())
                        .requireSuccess()
                        .lines());
        try (ReplicaStore replica =
                ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory())) {
            return Stream.concat(outputs, AmbiguousCorpus.exportSenses(replica).stream())
                    .toList();
        }
    }

    private void waitUntil(String description, BooleanSupplier condition) throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + Deployment.TIMEOUT.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadlineNanos)
                    .withFailMessage(
                            "timed out waiting for %s; the logs are in %s", description, deployment.workDirectory)
                    .isNegative();
            deployment.assertAlive();
            subscriber.poll();
            if (watcher == null) {
                Thread.sleep(50);
            } else {
                watcher.poll();
            }
        }
    }

    private void logProgress(String message) {
        System.out.printf(
                "%4d s  %s%n", Duration.ofNanos(System.nanoTime() - startNanos).toSeconds(), message);
    }

    private void openClients() {
        producer = cluster.createProducer(Map.of("linger.ms", 0));
        watcher = new RefreshWatcher(cluster);
    }

    private void closeClients() {
        producer.close(Duration.ZERO);
        if (watcher != null) {
            watcher.close();
            watcher = null;
        }
    }

    @Override
    public void close() {
        closeClients();
        subscriber.close();
    }
}
