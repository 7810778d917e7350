package org.lexstream.upgrade;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;

/**
 * The steps of a {@link StateRewrite} that replace incomplete internal state by what the public topics imply. Each step
 * is idempotent. The topology then recomputes everything else from the input topics.
 */
public final class Recovery {
    /** The tables that cannot be recomputed, and of which any surviving row is valid. */
    private static final List<TableDefinition<?, ?>> KEPT_TABLES = List.of(
            Tables.MANIFEST,
            Tables.INVENTORY_FILES,
            Tables.PUBLISHED_ENTRY_STATES,
            Tables.REMOVED_VECTOR_VERSIONS,
            Tables.REPORTED_TRENDS);

    /** The topics from which a recovery needs only the manifest and the inventory. Deleting them beforehand is faster than tombstones. */
    public static final List<Topic> DISCARDED_TOPICS =
            Topic.inCategories(Topic.Category.STATE, Topic.Category.TRANSIT).stream()
                    .filter(topic -> topic != Topic.ENTRY_STORE && topic != Topic.CONTROL_STORE)
                    .toList();

    private Recovery() {}

    /** Whether topics without a manifest hold more than a new lexicon could simply start reading. */
    public static boolean isNeeded(KafkaCluster cluster, TopicAdmin topics) {
        Set<Topic> usedTopics = EnumSet.noneOf(Topic.class);
        Map<TopicPartition, Long> endOffsets = topics.fetchPartitionOffsets(
                topics.listPartitions(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        for (Topic topic : Topic.values()) {
            if (endOffsets.entrySet().stream()
                    .anyMatch(end -> end.getValue() > 0 && end.getKey().topic().equals(cluster.getTopicName(topic)))) {
                usedTopics.add(topic);
            }
        }
        return usedTopics.containsAll(List.of(Topic.ARTICLES, Topic.SENTENCES))
                || !Collections.disjoint(usedTopics, Topic.inCategories(Topic.Category.STATE, Topic.Category.TABLE))
                || !topics.fetchCommittedOffsets().isEmpty();
    }

    /** Returns the group offsets at which the replay starts. */
    static Map<TopicPartition, Long> run(RewriteContext context) {
        for (Topic topic : Topic.inCategories(Topic.Category.STATE)) {
            context.deleteRows(topic, key -> KEPT_TABLES.stream().anyMatch(table -> table.ownsKey(key)));
        }
        new PublishedStateRestorer(context).run();
        new ArticleStateRestorer(context).run();
        return context.computeReplayOffsets();
    }
}
