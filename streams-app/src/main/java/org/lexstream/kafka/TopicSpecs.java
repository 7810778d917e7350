package org.lexstream.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;
import org.lexstream.protocol.Topic;

/** The partition count and the settings that each topic of a lexicon is created with. */
public final class TopicSpecs {
    static final String MIN_COMPACTION_LAG_KEY = "min.compaction.lag.ms";
    static final String MAX_COMPACTION_LAG_KEY = "max.compaction.lag.ms";
    static final String FLUSH_KEY = "flush.messages";

    /** The topics in which an embedded broker syncs each append. */
    static final List<Topic> SYNCED_TOPICS =
            Topic.inCategories(Topic.Category.INPUT, Topic.Category.TABLE, Topic.Category.EVENTS);

    private static final String ONE_DAY_MILLIS = formatMillis(Duration.ofDays(1));
    private static final int SEGMENT_BYTES = 64 << 20;
    private static final int TRANSIT_SEGMENT_BYTES = 16 << 20;

    private TopicSpecs() {}

    /** Returns the specification of {@code topic}. As in Streams, {@code kafka.topic.*} settings apply to every topic. */
    public static NewTopic buildNewTopic(KafkaCluster cluster, Topic topic) {
        Map<String, String> kafkaSettings = cluster.settings().getKafkaSettings();
        Map<String, String> config = buildTopicConfig(topic);
        if (cluster.isEmbedded() && SYNCED_TOPICS.contains(topic)) {
            config.put(FLUSH_KEY, "1");
        }
        kafkaSettings.forEach((key, value) -> {
            if (key.startsWith(StreamsConfig.TOPIC_PREFIX)) {
                config.put(key.substring(StreamsConfig.TOPIC_PREFIX.length()), value);
            }
        });
        // Kafka refuses a minimum above the maximum, which the user may have lowered.
        config.computeIfPresent(
                MIN_COMPACTION_LAG_KEY,
                (_, minLag) -> Long.toString(Math.min(
                        parseMillis(minLag), parseMillis(config.getOrDefault(MAX_COMPACTION_LAG_KEY, minLag)))));
        String replicationKey = StreamsConfig.REPLICATION_FACTOR_CONFIG;
        short replicationFactor = (Short) ConfigDef.parseType(
                replicationKey, kafkaSettings.getOrDefault(replicationKey, "-1"), ConfigDef.Type.SHORT);
        return new NewTopic(cluster.getTopicName(topic), cluster.getPartitionCount(topic), replicationFactor)
                .configs(config);
    }

    private static Map<String, String> buildTopicConfig(Topic topic) {
        Map<String, String> config = new TreeMap<>();
        config.put("segment.bytes", Integer.toString(SEGMENT_BYTES));
        config.put("segment.ms", ONE_DAY_MILLIS);
        switch (topic.getCategory()) {
            case INPUT, TABLE, STATE -> {
                config.put("cleanup.policy", "compact");
                // A consumer that was offline for months must still see every tombstone.
                config.put("delete.retention.ms", formatMillis(Duration.ofDays(365)));
                // The log cleaner does not compete with a backfill, and removes withdrawn text within a day.
                config.put(MIN_COMPACTION_LAG_KEY, formatMillis(Duration.ofMinutes(5)));
                config.put(MAX_COMPACTION_LAG_KEY, ONE_DAY_MILLIS);
            }
            case EVENTS -> {
                config.put("cleanup.policy", "delete");
                config.put("retention.ms", formatMillis(Duration.ofDays(30)));
            }
            case TRANSIT -> {
                config.put("cleanup.policy", "delete");
                config.put("retention.ms", "-1");
                config.put("retention.bytes", "-1");
                config.put("segment.bytes", Integer.toString(TRANSIT_SEGMENT_BYTES));
            }
        }
        if (topic == Topic.REJECTED) {
            // A withdrawal supersedes the copies of its key.
            config.put("cleanup.policy", "compact,delete");
            config.put(MAX_COMPACTION_LAG_KEY, ONE_DAY_MILLIS);
        }
        if (topic == Topic.ARTICLES || topic == Topic.SENTENCES || topic == Topic.REJECTED) {
            // A retention tombstone may follow a newer version of its key, which must be read before it is compacted.
            config.put(MIN_COMPACTION_LAG_KEY, ONE_DAY_MILLIS);
        }
        if (topic == Topic.SENTENCES) {
            config.put("max.message.bytes", Integer.toString(KafkaCluster.MAX_DOCUMENT_BATCH_BYTES));
        }
        if (topic.getCategory() == Topic.Category.INPUT) {
            // Timestamps order the records of one key across partitions, so they come from the broker's clock.
            config.put("message.timestamp.type", "LogAppendTime");
        }
        return config;
    }

    private static long parseMillis(String value) {
        return (Long) ConfigDef.parseType("kafka.topic.*.compaction.lag.ms", value, ConfigDef.Type.LONG);
    }

    static String formatMillis(Duration duration) {
        return Long.toString(duration.toMillis());
    }
}
