package org.lexstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.lexstream.avro.Rejection;
import org.lexstream.codec.TopicCodec;
import org.lexstream.protocol.Topic;

/**
 * Closes the active segment of the rejected topic after a withdrawal has superseded a copy in it, so that compaction
 * removes the copy. Unlike {@link SegmentRoller} it appends a valid record, since subscribers of this topic expect no
 * tombstone. Not thread-safe.
 */
public final class RejectedTopicRoller {
    private static final List<Topic> TOPICS = List.of(Topic.REJECTED);

    private final KafkaCluster cluster;
    private final TopicAdmin topics;
    private final TopicCodec codec;
    private long segmentMillis = -1;
    private long handledErasureMillis;

    public RejectedTopicRoller(KafkaCluster cluster, TopicAdmin topics, TopicCodec codec) {
        this.cluster = cluster;
        this.topics = topics;
        this.codec = codec;
    }

    /** Appends one record once {@code segment.ms} has passed since {@code erasureMillis}, unless another has arrived. */
    public void rollIfDue(long erasureMillis, long nowMillis) {
        if (erasureMillis <= handledErasureMillis) {
            return;
        }
        if (segmentMillis < 0) {
            segmentMillis =
                    requireNonNull(topics.fetchLongConfig(TOPICS, "segment.ms").get(Topic.REJECTED));
        }
        if (nowMillis - erasureMillis <= segmentMillis) {
            return;
        }
        try (KafkaProducer<byte[], byte[]> producer = cluster.createProducer(Map.of("linger.ms", 0))) {
            topics.fetchMaxTimestamps(TOPICS).forEach((partition, timestamp) -> {
                if (timestamp - erasureMillis <= segmentMillis) {
                    Rejection notice = new Rejection(
                            partition.topic(),
                            partition.partition(),
                            -1L,
                            "withdrawn: this record closes a segment for compaction",
                            ByteBuffer.allocate(0));
                    cluster.awaitResult(producer.send(new ProducerRecord<>(
                            partition.topic(),
                            partition.partition(),
                            "lexstream.roll".getBytes(UTF_8),
                            codec.encode(partition.topic(), notice))));
                }
            });
        }
        handledErasureMillis = erasureMillis;
    }
}
