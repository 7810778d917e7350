package org.lexstream.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;
import org.lexstream.annotation.LazyAnnotator;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.ReplicaStore.Write;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.replica.StoreMemory;
import org.lexstream.topology.LexiconTopology;
import org.lexstream.topology.support.PollTimer;
import org.lexstream.topology.support.ProcessorDependencies;

/** The topology on one partition under TopologyTestDriver, with a real replica and a clock that tests move. */
public final class TopologyTestHarness implements AutoCloseable {
    private static final String PREFIX = "lexstream.";

    private final StoreMemory memory = new StoreMemory(64);
    private final ReplicaStore replica;
    private final ReplicaViews views;
    private final TopicCodec codec = new TopicCodec();
    private final TopologyTestDriver driver;
    private final Map<Topic, List<TestRecord<byte[], byte[]>>> inputLogs = new EnumMap<>(Topic.class);
    private Settings settings;
    private boolean replicaPaused;
    private Instant now = Instant.parse("2021-01-01T00:00:00Z");

    /** A new lexicon in a directory, with settings written as {@code key=value}. */
    public TopologyTestHarness(Path directory, String... values) {
        settings = parseSettings(values).with(Map.of("partitions", "1"));
        replica = ReplicaStore.openForWriting(directory.resolve("replica"), memory);
        views = new ReplicaViews(replica, settings).load();
        views.getConcepts().start(null, Runnable::run);
        Properties config = new Properties();
        config.put("application.id", Topic.getApplicationId(PREFIX));
        config.put("state.dir", directory.resolve("stores").toString());
        driver = new TopologyTestDriver(
                LexiconTopology.build(new ProcessorDependencies(
                        "test", views, codec, LazyAnnotator.getShared(settings.get(Settings.LANGUAGE)), () -> now)),
                config,
                now);
        publishManifest();
    }

    public static Settings parseSettings(String... values) {
        return new Settings(Arrays.stream(values)
                .map(value -> value.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    /** Changes a ranking setting, as a command would. */
    public void changeSetting(String key, String value) {
        settings = settings.with(Map.of(key, value));
        publishManifest();
    }

    private void publishManifest() {
        Manifest manifest = Manifest.of(settings);
        replicate(List.of(Write.of(Tables.MANIFEST, SingletonKey.KEY, manifest)));
        sendControlMessage(new ControlMessage.SettingsChanged(manifest.computeDigest()));
    }

    public void sendBytes(Topic topic, String key, byte[] value) {
        pipeRecord(topic, new TestRecord<>(key == null ? null : key.getBytes(UTF_8), value, now));
    }

    /** Sends a record, or a tombstone for null. */
    public void send(Topic topic, String key, SpecificRecord value) {
        sendBytes(topic, key, value == null ? null : codec.encode(topic.getName(PREFIX), value));
    }

    /** Sends a record as another harness has read it from an input topic. */
    public void replayRecord(Topic topic, TestRecord<byte[], byte[]> record) {
        pipeRecord(topic, record);
    }

    /** The records sent to {@code topic} since the first call, and those that tasks wrote, in the order of the log. */
    public List<TestRecord<byte[], byte[]>> getInputLog(Topic topic) {
        List<TestRecord<byte[], byte[]>> log = inputLogs.computeIfAbsent(topic, _ -> new ArrayList<>());
        log.addAll(driver.createOutputTopic(
                        topic.getName(PREFIX), new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList());
        return log;
    }

    private void sendControlMessage(ControlMessage message) {
        pipeRecord(Topic.CONTROL, new TestRecord<>(null, null, message.toHeaders(), now));
    }

    private void pipeRecord(Topic topic, TestRecord<byte[], byte[]> record) {
        if (inputLogs.containsKey(topic)) {
            getInputLog(topic).add(record);
        }
        driver.createInputTopic(topic.getName(PREFIX), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    /** Requests a full refresh and lets time pass until it is published. */
    public void runRefresh() {
        runFor(Duration.ofMillis(50));
        long before = getRefreshStatus().completedRequest();
        requestRefresh();
        for (int step = 0; getRefreshStatus().completedRequest() == before; step++) {
            assertThat(step).as("steps of a refresh").isLessThan(20_000);
            runFor(Duration.ofMillis(50));
        }
    }

    /** Lets time pass in steps of 50 ms, keeping the replica current. */
    public void runFor(Duration time) {
        for (long left = time.toMillis(); left > 0; left -= 50) {
            advanceTime(Duration.ofMillis(50));
        }
    }

    /** Moves the clock in one step. */
    public void advanceTime(Duration time) {
        now = now.plus(time);
        PollTimer.ofCurrentThread().startPoll(time, now.toEpochMilli());
        driver.advanceWallClockTime(time);
        if (replicaPaused) {
            return;
        }
        for (Topic topic : Topic.REPLICATED) {
            replicate(readRecords(topic).stream()
                    .filter(record -> Tables.isReplicated(record.key))
                    .map(record -> new Write(record.key, record.value))
                    .toList());
        }
    }

    private void replicate(List<Write> writes) {
        if (!writes.isEmpty()) {
            replica.write(writes);
            views.apply(writes);
        }
    }

    /** The records that a topic has had since it was last read. */
    public List<KeyValue<byte[], byte[]>> readRecords(Topic topic) {
        TestOutputTopic<byte[], byte[]> output = driver.createOutputTopic(
                topic.getName(PREFIX), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        return output.readKeyValuesToList();
    }

    /** The same, decoded. A tombstone has a null value. */
    public <T extends SpecificRecord> List<KeyValue<String, T>> readRecords(Topic topic, Class<T> type) {
        return readRecords(topic).stream()
                .map(record -> new KeyValue<>(
                        record.key == null ? null : new String(record.key, UTF_8),
                        record.value == null ? null : codec.decode(topic.getName(PREFIX), type, record.value)))
                .toList();
    }

    public RefreshStatus getRefreshStatus() {
        return replica.getRefreshStatus();
    }

    public void requestRefresh() {
        sendControlMessage(new ControlMessage.RefreshRequest());
    }

    /** While paused, committed rows wait in their topics, as they do behind a slow replica. */
    public void setReplicaPaused(boolean paused) {
        replicaPaused = paused;
    }

    public LexiconView getLexicon() {
        return new LexiconView(replica);
    }

    public ReplicaViews getViews() {
        return views;
    }

    public LexiconStatus getStatus() {
        return LexiconStatus.of(getLexicon());
    }

    public String exportEntries() {
        return exportEntries(getLexicon());
    }

    /** A lexicon's entries, with everything but their versions. */
    public static String exportEntries(LexiconView lexicon) {
        StringBuilder text = new StringBuilder();
        lexicon.forEachEntry(entry -> {
            entry.setVersion(0);
            text.append(ResultJson.toJson(entry)).append('\n');
        });
        return text.toString();
    }

    @Override
    public void close() {
        driver.close();
        replica.close();
        memory.close();
    }
}
