package org.lexstream.topology.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumMap;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TopicCodec;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.serde.Keys;

/** Sends one task's records, in its transaction, to the topics that the topology lists for its processor. */
public final class TaskOutput {
    private final ProcessorContext<RoutingKey, Object> context;
    private final Map<Topic, String> sinkNames = new EnumMap<>(Topic.class);
    private final ProcessorId id;
    private final String prefix;
    private final byte[] language;
    private final TopicCodec codec;
    private final TaskScheduler scheduler;

    TaskOutput(
            ProcessorContext<RoutingKey, Object> context,
            ProcessorId id,
            String prefix,
            String language,
            TopicCodec codec,
            TaskScheduler scheduler) {
        this.context = context;
        this.id = id;
        this.prefix = prefix;
        this.language = language.getBytes(UTF_8);
        this.codec = codec;
        this.scheduler = scheduler;
        for (Topic topic : Topic.values()) {
            sinkNames.put(topic, TopologyAssembler.getSinkName(id, topic));
        }
    }

    public <M> void send(TypedTopic<M> topic, int partition, @Nullable String key, M message) {
        forward(topic.topic(), new RoutingKey(partition, key == null ? null : key.getBytes(UTF_8)), message);
    }

    /** Sends {@code message} to every partition. */
    public <M> void broadcast(TypedTopic<M> topic, @Nullable String key, M message) {
        send(topic, RoutingKey.ALL_PARTITIONS, key, message);
    }

    public void sendToCoordinator(Messages.ForCoordinator message) {
        send(TypedTopic.CONTROL, 0, null, message);
    }

    /** Starts the refresh phases of every task of {@code owner}. */
    public void sendStartRefresh(ProcessorId owner, ControlMessage.StartRefresh message) {
        forward(owner.getControlTopic(), new RoutingKey(RoutingKey.ALL_PARTITIONS, null), message);
    }

    /** Writes to an output topic in the lexicon's encoding. A null {@code record} is a tombstone. */
    public void publish(TypedTopic<byte[]> topic, String key, @Nullable SpecificRecord record) {
        publish(topic, key.getBytes(UTF_8), record);
    }

    /** Writes a record and reuses its encoding {@code plainAvro} if the lexicon writes plain Avro. */
    public void publish(TypedTopic<byte[]> topic, String key, SpecificRecord record, byte[] plainAvro) {
        forward(
                topic.topic(),
                new RoutingKey(RoutingKey.BY_KEY, key.getBytes(UTF_8)),
                codec.encode(topic.topic().getName(prefix), record, plainAvro));
    }

    void publish(TypedTopic<byte[]> topic, byte @Nullable [] key, @Nullable SpecificRecord record) {
        byte[] value = record == null ? null : codec.encode(topic.topic().getName(prefix), record);
        forward(topic.topic(), new RoutingKey(RoutingKey.BY_KEY, key), value);
    }

    void forward(Topic topic, RoutingKey routingKey, @Nullable Object message) {
        long timestamp = scheduler.getCurrentMillis();
        if (message instanceof ControlMessage) {
            // A task or a user waits for every control message but the periodic report.
            if (!(message instanceof ControlMessage.InputProgress)) {
                scheduler.requestCommit();
            }
        } else if (topic.getCategory() == Topic.Category.TRANSIT && scheduler.getLastInputMillis() > 0) {
            // Data keeps its input timestamp, from which the next processor computes its lag.
            timestamp = scheduler.getLastInputMillis();
        }
        Record<RoutingKey, Object> record = new Record<>(routingKey, message, timestamp);
        if (id == ProcessorId.ANNOTATION && topic == Topic.SENTENCES) {
            record.headers().add(Messages.ANNOTATED_HEADER, new byte[0]);
        }
        if (topic == Topic.NEIGHBORS || topic == Topic.ALIASES) {
            record.headers().add(Keys.LANGUAGE_HEADER, language);
        }
        context.forward(record, sinkNames.get(topic));
    }
}
