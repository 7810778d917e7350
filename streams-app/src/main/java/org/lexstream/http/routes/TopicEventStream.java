package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TopicCodec;
import org.lexstream.http.ApiResponse;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;

/**
 * Writes a topic as server-sent events for one subscriber. It has its own consumer, so a slow subscriber needs no
 * buffer. Any instance can resume from an {@link EventId}.
 *
 * @param resumeId the subscriber's last event id, if any; ignored if the topic cannot continue from it
 * @param replayCount number of offsets before the end of each partition at which a stream that does not resume starts
 * @param lemmas the lemmas whose events are sent; empty for all
 */
record TopicEventStream(
        ServiceHolder service,
        Topic topic,
        Class<? extends SpecificRecord> valueType,
        @Nullable EventId resumeId,
        long replayCount,
        Set<String> lemmas)
        implements ApiResponse.BodyWriter {
    private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(5);
    private static final Duration STARTUP_POLL_INTERVAL = Duration.ofMillis(500);
    private static final Duration CLIENT_CLOSE_TIMEOUT = Duration.ofSeconds(1);

    private record StreamStart(boolean resumed) {}

    private record RemovedEntry(String lemma, String pos) {}

    /** Runs until a write fails or the thread is interrupted. */
    @Override
    public void writeTo(OutputStream out) throws IOException, InterruptedException {
        // EventSource gives up for good on any status but 200, so a subscriber waits here during startup.
        while (!service.isStarted()) {
            writeHeartbeat(out);
            Thread.sleep(STARTUP_POLL_INTERVAL);
        }
        LexiconClient client = service.getInstance().getClient();
        Consumer<byte[], byte[]> consumer = client.getCluster().createConsumer();
        try {
            EventId position = seekToStart(client.getCluster(), consumer, out);
            while (true) {
                writeHeartbeat(out);
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(HEARTBEAT_INTERVAL)) {
                    position.offsets().set(record.partition(), record.offset() + 1);
                    if (lemmas.isEmpty() || lemmas.contains(Keys.lemma(new String(record.key(), UTF_8)))) {
                        writeRecord(out, client.getCodec(), record, position);
                    }
                }
            }
        } catch (InterruptException _) {
            throw new InterruptedException("event stream of topic " + topic + " was interrupted");
        } finally {
            // An interrupt makes close() fail and log an error, and one can arrive at any time during shutdown.
            CompletableFuture.runAsync(
                            () -> consumer.close(CloseOptions.timeout(CLIENT_CLOSE_TIMEOUT)),
                            Thread::startVirtualThread)
                    .join();
        }
    }

    /** Writes a comment line, which clients ignore. It detects a closed connection. */
    private static void writeHeartbeat(OutputStream out) throws IOException {
        out.write(":\n".getBytes(UTF_8));
        out.flush();
    }

    /** Positions {@code consumer}, writes the {@code start} event, and returns its id, whose offsets are mutable. */
    private EventId seekToStart(KafkaCluster cluster, Consumer<byte[], byte[]> consumer, OutputStream out)
            throws IOException {
        TopicDescription description = describeTopic(cluster);
        String topicId = description.topicId().toString();
        List<TopicPartition> partitions = IntStream.range(
                        0, description.partitions().size())
                .mapToObj(index -> new TopicPartition(description.name(), index))
                .toList();
        consumer.assign(partitions);
        List<Long> firstOffsets = partitions.stream()
                .map(consumer.beginningOffsets(partitions)::get)
                .toList();
        List<Long> endOffsets =
                partitions.stream().map(consumer.endOffsets(partitions)::get).toList();
        List<Long> resumeOffsets =
                resumeId != null && resumeId.topicId().equals(topicId) ? resumeId.offsets() : List.of();
        boolean canResume = resumeOffsets.size() == partitions.size()
                && IntStream.range(0, partitions.size())
                        .allMatch(index -> resumeOffsets.get(index) >= firstOffsets.get(index)
                                && resumeOffsets.get(index) <= endOffsets.get(index));
        EventId position = new EventId(topicId, new ArrayList<>());
        for (int index = 0; index < partitions.size(); index++) {
            long offset = canResume
                    ? resumeOffsets.get(index)
                    : Math.max(firstOffsets.get(index), endOffsets.get(index) - replayCount);
            position.offsets().add(offset);
            consumer.seek(partitions.get(index), offset);
        }
        writeEvent(out, "start", position, new StreamStart(canResume));
        return position;
    }

    private TopicDescription describeTopic(KafkaCluster cluster) {
        String name = cluster.getTopicName(topic);
        Admin admin = cluster.createAdmin();
        try {
            return requireNonNull(
                    cluster.awaitResult(admin.describeTopics(List.of(name)).allTopicNames())
                            .get(name));
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private void writeRecord(OutputStream out, TopicCodec codec, ConsumerRecord<byte[], byte[]> record, EventId id)
            throws IOException {
        if (record.value() == null) {
            String key = new String(record.key(), UTF_8);
            writeEvent(
                    out,
                    "removed",
                    id,
                    new RemovedEntry(Keys.lemma(key), Keys.pos(key).name()));
        } else {
            writeEvent(out, "message", id, codec.decode(record.topic(), valueType, record.value()));
        }
    }

    /** JSON escapes line breaks, so no text in {@code data} can end the event or inject another. */
    private static void writeEvent(OutputStream out, String eventType, EventId id, Object data) throws IOException {
        out.write("event: %s\nid: %s\ndata: %s\n\n"
                .formatted(eventType, id.format(), ResultJson.toJson(data))
                .getBytes(UTF_8));
    }
}
