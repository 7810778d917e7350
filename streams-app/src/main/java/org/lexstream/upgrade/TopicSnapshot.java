package org.lexstream.upgrade;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.protocol.Topic;

/**
 * The topics of a lexicon as of the creation of this object. Records that a rewrite appends later are not visible. A
 * scan holds the keys of one partition in memory, but no values.
 */
final class TopicSnapshot {
    private record LastValue(long offset, boolean isLive) {}

    private final KafkaCluster cluster;
    private final PartitionReader reader;
    private final List<TopicPartition> partitions;
    private final Map<TopicPartition, Long> startOffsets;
    private final Map<TopicPartition, Long> endOffsets;
    private final Map<TopicPartition, Long> committedOffsets;

    TopicSnapshot(KafkaCluster cluster, TopicAdmin topics, PartitionReader reader) {
        this.cluster = cluster;
        this.reader = reader;
        partitions = topics.listPartitions();
        startOffsets = topics.fetchPartitionOffsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
        endOffsets = topics.fetchPartitionOffsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        committedOffsets = topics.fetchCommittedOffsets();
    }

    List<TopicPartition> getPartitions(Topic topic) {
        return partitions.stream()
                .filter(partition -> partition.topic().equals(cluster.getTopicName(topic)))
                .toList();
    }

    long getStartOffset(TopicPartition partition) {
        return requireNonNull(startOffsets.get(partition));
    }

    long getEndOffset(TopicPartition partition) {
        return requireNonNull(endOffsets.get(partition));
    }

    /** Returns the offset at which the earlier release would have resumed. */
    long getCommittedOffset(TopicPartition partition) {
        return Math.max(getStartOffset(partition), committedOffsets.getOrDefault(partition, 0L));
    }

    /** Whether the earlier release has consumed {@code record}. False for every record if its offsets have expired. */
    boolean isConsumed(ConsumerRecord<byte[], byte[]> record) {
        return record.offset() < getCommittedOffset(new TopicPartition(record.topic(), record.partition()));
    }

    void forEachRecord(TopicPartition partition, long startOffset, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        reader.read(partition, startOffset, getEndOffset(partition), action);
    }

    /** Visits every record that has a key, partition by partition. */
    void forEachKeyedRecord(Topic topic, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        getPartitions(topic).forEach(partition -> forEachKeyedRecord(partition, action));
    }

    private void forEachKeyedRecord(TopicPartition partition, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        forEachRecord(partition, getStartOffset(partition), record -> {
            if (record.key() != null && record.key().length > 0) {
                action.accept(record);
            }
        });
    }

    /** Visits each key of a compacted topic whose last record is not a tombstone. */
    void forEachLiveKey(Topic topic, BiConsumer<TopicPartition, byte[]> action) {
        for (TopicPartition partition : getPartitions(topic)) {
            findLastValues(partition).forEach((key, last) -> {
                if (last.isLive) {
                    action.accept(partition, key.get());
                }
            });
        }
    }

    /** Visits the last record of each key of a compacted topic, unless it is a tombstone. Reads the topic twice. */
    void forEachLiveRecord(Topic topic, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        forEachLastValue(topic, (record, isLive) -> {
            if (isLive) {
                action.accept(record);
            }
        });
    }

    /** Visits the last record with a value of each key, with whether no tombstone follows it. Reads the topic twice. */
    void forEachLastValue(Topic topic, BiConsumer<ConsumerRecord<byte[], byte[]>, Boolean> action) {
        for (TopicPartition partition : getPartitions(topic)) {
            Map<Bytes, LastValue> lastValues = findLastValues(partition);
            forEachKeyedRecord(partition, record -> {
                LastValue last = lastValues.get(Bytes.wrap(record.key()));
                if (last != null && last.offset == record.offset()) {
                    action.accept(record, last.isLive);
                }
            });
        }
    }

    private Map<Bytes, LastValue> findLastValues(TopicPartition partition) {
        Map<Bytes, LastValue> lastValues = new HashMap<>();
        forEachKeyedRecord(partition, record -> {
            if (record.value() == null) {
                lastValues.computeIfPresent(Bytes.wrap(record.key()), (_, last) -> new LastValue(last.offset, false));
            } else {
                lastValues.put(Bytes.wrap(record.key()), new LastValue(record.offset(), true));
            }
        });
        return lastValues;
    }
}
