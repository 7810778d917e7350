package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.topology.support.GuardedStore;

class ZombieFencingIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final AtomicBoolean isFirstTask = new AtomicBoolean(true);
    private final CompletableFuture<Void> workStarted = new CompletableFuture<>();
    private final CompletableFuture<Void> memberRemoved = new CompletableFuture<>();

    @TempDir
    Path directory;

    private EmbeddedBroker broker;
    private KafkaCluster cluster;
    private Admin admin;

    /** Reads no record and sends one. The first task blocks until its thread is no longer a member of the group. */
    private final class PunctuatingProcessor implements Processor<String, String, String, String> {
        private boolean hasSent;

        @Override
        public void init(ProcessorContext<String, String> context) {
            context.schedule(Duration.ofMillis(10), PunctuationType.WALL_CLOCK_TIME, time -> {
                if (hasSent) {
                    return;
                }
                hasSent = true;
                boolean isZombie = isFirstTask.getAndSet(false);
                workStarted.complete(null);
                memberRemoved.join();
                context.forward(new Record<>("key", isZombie ? "zombie" : "member", time));
                context.commit();
            });
        }

        @Override
        public void process(Record<String, String> record) {}
    }

    /** Sends its count of records. The first task blocks until its thread is no longer a member of the group. */
    private final class CountingProcessor extends ContextualProcessor<String, String, String, String> {
        @Override
        public void process(Record<String, String> record) {
            KeyValueStore<String, Long> counts = context().getStateStore("counts");
            long count = Objects.requireNonNullElse(counts.get("key"), 0L) + 1;
            counts.put("key", count);
            context().forward(record.withValue(Long.toString(count)));
            if (isFirstTask.getAndSet(false)) {
                workStarted.complete(null);
                memberRemoved.join();
            } else {
                context().commit();
            }
        }
    }

    @BeforeEach
    void startBroker() throws Exception {
        broker = EmbeddedBroker.start(directory.resolve("broker"), 0);
        cluster = new KafkaCluster(broker.getAddress(), new Settings(Map.of()));
        admin = cluster.createAdmin();
        admin.createTopics(List.of(new NewTopic("input", 1, (short) 1), new NewTopic("output", 1, (short) 1)))
                .all()
                .get();
    }

    @AfterEach
    void stopBroker() {
        admin.close();
        broker.close();
    }

    @Test
    void threadThatLeftTheGroupCannotCommitScheduledWork() throws Exception {
        try (KafkaStreams streams = createStreams(PunctuatingProcessor::new)) {
            try {
                startAndRemoveMember(streams);
            } finally {
                memberRemoved.complete(null);
            }

            assertThat(readFirstOutput()).isEqualTo("member");
        }
    }

    @Test
    void failedCommitAtShutdownLeavesNoWriteInTheStore() throws Exception {
        try (KafkaProducer<byte[], byte[]> producer = cluster.createProducer(Map.of())) {
            producer.send(new ProducerRecord<>("input", new byte[1])).get();
        }
        try (KafkaStreams streams = createStreams(CountingProcessor::new)) {
            try {
                startAndRemoveMember(streams);
                // It times out, since the thread is blocked. The next commit of the thread is then that of its
                // shutdown.
                streams.close(Duration.ofSeconds(1));
            } finally {
                memberRemoved.complete(null);
            }
            await().atMost(TIMEOUT).until(() -> streams.state().hasCompletedShutdown());
        }

        try (KafkaStreams streams = createStreams(CountingProcessor::new)) {
            streams.start();
            assertThat(readFirstOutput()).isEqualTo("1");
        }
    }

    private void startAndRemoveMember(KafkaStreams streams) throws Exception {
        streams.start();
        await().atMost(TIMEOUT).until(workStarted::isDone);
        admin.removeMembersFromConsumerGroup(
                        "group", new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove("instance-1"))))
                .all()
                .get();
    }

    private String readFirstOutput() {
        try (KafkaConsumer<byte[], byte[]> consumer = cluster.createConsumer()) {
            consumer.assign(List.of(new TopicPartition("output", 0)));
            var records = await().atMost(TIMEOUT)
                    .until(() -> consumer.poll(Duration.ofMillis(100)), polled -> !polled.isEmpty());
            return new String(records.iterator().next().value(), UTF_8);
        }
    }

    private KafkaStreams createStreams(ProcessorSupplier<String, String, String, String> processor) {
        Properties config = new Properties();
        config.put("application.id", "group");
        config.put("group.instance.id", "instance");
        config.put("bootstrap.servers", broker.getAddress());
        config.put("state.dir", directory.resolve("stores").toString());
        config.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        // Only a processor or the shutdown commits.
        config.put("commit.interval.ms", TIMEOUT.toMillis());
        config.put("producer.transaction.timeout.ms", Math.toIntExact(TIMEOUT.toMillis()));
        config.put("default.key.serde", Serdes.StringSerde.class);
        config.put("default.value.serde", Serdes.StringSerde.class);
        Topology topology = new Topology()
                .addSource("source", "input")
                .addProcessor("processor", processor, "source")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                GuardedStore.createSupplier("counts", GuardedStore::new),
                                Serdes.String(),
                                Serdes.Long()),
                        "processor")
                .addSink("sink", "output", "processor");
        return new KafkaStreams(topology, config, new StreamsClientSupplier());
    }
}
