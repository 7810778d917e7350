package org.lexstream.upgrade;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.codec.TopicCodec;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.protocol.Topic;

/** What the steps of one attempt of a {@link StateRewrite} work with. */
record RewriteContext(
        KafkaCluster cluster, TopicAdmin topics, TopicSnapshot snapshot, TransactionalWriter writer, TopicCodec codec) {
    /** Writes a tombstone for each live key of {@code topic} that is not {@code isKept}, and commits. */
    void deleteRows(Topic topic, Predicate<byte[]> isKept) {
        snapshot.forEachLiveKey(topic, (partition, key) -> {
            if (!isKept.test(key)) {
                writer.write(topic, partition.partition(), key, null);
                writer.commitIfFull();
            }
        });
        writer.commit();
    }

    /** Returns the group offsets that skip the old transit records and rewind the input topics, in a mutable map. */
    Map<TopicPartition, Long> computeReplayOffsets() {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        cluster.getPartitions(Topic.inCategories(Topic.Category.TRANSIT))
                .forEach(partition -> offsets.put(partition, snapshot.getEndOffset(partition)));
        cluster.getPartitions(Topic.inCategories(Topic.Category.INPUT))
                .forEach(partition -> offsets.put(partition, snapshot.getStartOffset(partition)));
        return offsets;
    }
}
