package org.lexstream.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Topic;
import org.slf4j.LoggerFactory;

/** Detects a cluster on which records would be lost or counted twice. */
public final class ClusterValidator {
    /** The topics that get a record in each partition at every full refresh. */
    private static final List<Topic> ALWAYS_WRITTEN_TOPICS = List.of(
            Topic.BY_ARTICLE,
            Topic.BY_DOCUMENT,
            Topic.BY_SENTENCE,
            Topic.BY_WORD,
            Topic.CONTROL,
            Topic.ARTICLE_STORE,
            Topic.DOCUMENT_STORE,
            Topic.SENTENCE_STORE,
            Topic.WORD_STORE,
            Topic.REFERENCE_STORE,
            Topic.CONTROL_STORE);

    private final KafkaCluster cluster;
    private final TopicAdmin topics;

    public ClusterValidator(KafkaCluster cluster, TopicAdmin topics) {
        this.cluster = cluster;
        this.topics = topics;
    }

    /** Rejects input and internal topics that would lose or reorder records, and warns of output tables that would. */
    public void checkTopicConfigs() {
        List<Topic> checkedTopics = Topic.inCategories(
                Topic.Category.INPUT, Topic.Category.STATE, Topic.Category.TRANSIT, Topic.Category.TABLE);
        List<String> errors = new ArrayList<>();
        topics.describeConfigs(checkedTopics).forEach((topic, config) -> {
            Map<String, String> values = new HashMap<>();
            config.entries().forEach(entry -> values.put(entry.name(), entry.value()));
            warnOfSizeLimit(topic, values);
            List<String> topicErrors = findConfigErrors(cluster, topic, values);
            if (topic.getCategory() == Topic.Category.TABLE) {
                topicErrors.forEach(LoggerFactory.getLogger(ClusterValidator.class)::warn);
            } else {
                errors.addAll(topicErrors);
            }
        });
        if (!errors.isEmpty()) {
            throw new ServiceException(errors.stream().sorted().collect(Collectors.joining("\n")));
        }
    }

    private void warnOfSizeLimit(Topic topic, Map<String, String> config) {
        String key = "max.message.bytes";
        String expected = TopicSpecs.buildNewTopic(cluster, topic).configs().get(key);
        if (expected != null && Long.parseLong(config.getOrDefault(key, expected)) < Long.parseLong(expected)) {
            LoggerFactory.getLogger(ClusterValidator.class)
                    .warn(describeConfigError(
                            cluster,
                            topic,
                            "refuses the largest valid records, since it has " + key + '=' + config.get(key),
                            key + '=' + expected));
        }
    }

    /** Describes each unsafe value in {@code config}, with the command that fixes it. {@code kafka.topic.*} settings lower the requirements. */
    static List<String> findConfigErrors(KafkaCluster cluster, Topic topic, Map<String, String> config) {
        List<String> errors = new ArrayList<>();
        Map<String, String> retention = new TreeMap<>(config);
        retention.keySet().retainAll(List.of("cleanup.policy", "retention.ms", "retention.bytes"));
        if (!retainsRecords(topic, retention)) {
            String required = topic.getCategory() == Topic.Category.TRANSIT
                    ? "cleanup.policy=delete,retention.ms=-1,retention.bytes=-1"
                    : "cleanup.policy=compact";
            errors.add(describeConfigError(
                    cluster, topic, "would lose records that the lexicon needs, since it has " + retention, required));
        }
        // A data directory that may have missed a tombstone of an internal topic loads its stores again.
        if (topic.getCategory() == Topic.Category.INPUT || topic.getCategory() == Topic.Category.TABLE) {
            Map<String, String> expected =
                    TopicSpecs.buildNewTopic(cluster, topic).configs();
            String key = "delete.retention.ms";
            if (Long.parseLong(config.getOrDefault(key, "0")) < Long.parseLong(expected.getOrDefault(key, "0"))) {
                errors.add(describeConfigError(
                        cluster,
                        topic,
                        "would drop tombstones that a stopped reader has not seen, since it has " + key + '='
                                + config.get(key),
                        key + '=' + expected.get(key)));
            }
            key = "message.timestamp.type";
            if (expected.containsKey(key)
                    && cluster.getPartitionCount(topic) > 1
                    && !expected.get(key).equals(config.get(key))) {
                errors.add(describeConfigError(
                        cluster,
                        topic,
                        "could apply the versions of a document out of order, since it has " + key + '='
                                + config.get(key),
                        key + '=' + expected.get(key)));
            }
        }
        return errors;
    }

    private static boolean retainsRecords(Topic topic, Map<String, String> retention) {
        String policy = retention.getOrDefault("cleanup.policy", "");
        boolean isUnlimited = retention.getOrDefault("retention.ms", "").startsWith("-")
                && retention.getOrDefault("retention.bytes", "").startsWith("-");
        if (policy.contains("delete") && !isUnlimited) {
            return false;
        }
        return topic.getCategory() != Topic.Category.TRANSIT || !policy.contains("compact");
    }

    private static String describeConfigError(
            KafkaCluster cluster, Topic topic, String problem, String requiredConfig) {
        return "the topic %s %s. Fix it with: kafka-configs.sh --bootstrap-server %s --alter --topic %1$s --add-config %s"
                .formatted(cluster.getTopicName(topic), problem, cluster.bootstrapServers(), requiredConfig);
    }

    /**
     * Describes what Kafka has lost of a lexicon with {@code status}: an internal topic that was deleted, or the offsets of
     * the consumer group. Returns empty if nothing is missing.
     */
    public Optional<String> findStateLoss(RefreshStatus status) {
        if (status.countedRound() == 0) {
            return Optional.empty();
        }
        Set<Topic> writtenTopics = EnumSet.copyOf(ALWAYS_WRITTEN_TOPICS);
        if (status.publishedRound() > 0) {
            RefreshPhase.listOwners()
                    .forEach(owner -> writtenTopics.addAll(List.of(owner.getControlTopic(), owner.getChangelog())));
        }
        Optional<String> emptyTopic = topics
                .fetchOffsets(List.copyOf(writtenTopics), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED)
                .entrySet()
                .stream()
                .filter(end -> end.getValue() == 0)
                .map(end -> end.getKey().topic())
                .min(Comparator.naturalOrder());
        if (emptyTopic.isPresent()) {
            return Optional.of("the topic " + emptyTopic.get() + " has lost its records");
        }
        if (topics.fetchCommittedOffsets().isEmpty()) {
            return Optional.of(
                    "Kafka has lost the offsets of the group %s, as it does after offsets.retention.minutes without a member"
                            .formatted(cluster.getApplicationId()));
        }
        return Optional.empty();
    }
}
