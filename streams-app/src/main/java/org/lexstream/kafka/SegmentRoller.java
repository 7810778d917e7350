package org.lexstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Topic;

/**
 * Closes the active segments of an idle lexicon. Kafka compacts and deletes only closed segments, and closes one only
 * on an append that is {@code segment.ms} later than its first record, so withdrawn text would otherwise stay on disk.
 * Each partition gets one record that every reader ignores. Not thread-safe.
 */
public final class SegmentRoller {
    /** Its first byte is the code of no table. */
    private static final byte[] KEY = " lexstream.roll".getBytes(UTF_8);

    /** Of the outputs, only the senses have sentences of documents. */
    private static final List<Topic> TOPICS = Stream.concat(
                    Topic.inCategories(Topic.Category.INPUT, Topic.Category.TRANSIT, Topic.Category.STATE).stream(),
                    Stream.of(Topic.SENSES))
            .toList();

    private final KafkaCluster cluster;
    private final TopicAdmin topics;
    private @Nullable Map<Topic, Long> segmentMillis;
    private final Map<Topic, Long> handledRefreshMillis = new EnumMap<>(Topic.class);

    public SegmentRoller(KafkaCluster cluster, TopicAdmin topics) {
        this.cluster = cluster;
        this.topics = topics;
    }

    /**
     * Appends to each partition that has no record from later than {@code segment.ms} after {@code refreshMillis}, the
     * end of the last full refresh. That refresh has processed every earlier withdrawal.
     */
    public void rollIdleSegments(long refreshMillis, long nowMillis) {
        if (segmentMillis == null) {
            segmentMillis = topics.fetchLongConfig(TOPICS, "segment.ms");
        }
        Map<Topic, Long> periods = segmentMillis;
        List<Topic> dueTopics = TOPICS.stream()
                .filter(topic -> refreshMillis > handledRefreshMillis.getOrDefault(topic, 0L)
                        && nowMillis - refreshMillis > periods.getOrDefault(topic, Long.MAX_VALUE))
                .toList();
        if (dueTopics.isEmpty()) {
            return;
        }
        Map<TopicPartition, Long> timestamps = topics.fetchMaxTimestamps(dueTopics);
        try (KafkaProducer<byte[], byte[]> producer = cluster.createProducer(Map.of("linger.ms", 0))) {
            for (Topic topic : dueTopics) {
                for (TopicPartition partition : cluster.getPartitions(List.of(topic))) {
                    long timestamp = timestamps.getOrDefault(partition, -1L);
                    if (timestamp >= 0 && timestamp - refreshMillis <= periods.getOrDefault(topic, 0L)) {
                        cluster.awaitResult(producer.send(new ProducerRecord<byte[], byte[]>(
                                partition.topic(),
                                partition.partition(),
                                KEY,
                                null,
                                new ControlMessage.SegmentRoll().toHeaders())));
                    }
                }
                handledRefreshMillis.put(topic, refreshMillis);
            }
        }
    }
}
