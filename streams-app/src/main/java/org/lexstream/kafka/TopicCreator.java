package org.lexstream.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.lexstream.config.Settings;
import org.lexstream.protocol.Topic;

/** Creates the missing topics of a lexicon, and configures those of an embedded broker. */
public final class TopicCreator {
    private static final int MAX_METADATA_ATTEMPTS = 600;
    private static final Duration METADATA_RETRY_DELAY = Duration.ofMillis(50);

    /** The values that release 0.1.0 gave some topics, and that an embedded broker replaces. */
    private static final Map<String, String> RELEASED_CONFIG = Map.of(
            "cleanup.policy",
            "delete",
            TopicSpecs.MIN_COMPACTION_LAG_KEY,
            TopicSpecs.formatMillis(Duration.ofMinutes(5)));

    private final KafkaCluster cluster;
    private final Admin admin;
    private final TopicAdmin topicAdmin;

    /** The caller closes {@code admin}. */
    public TopicCreator(KafkaCluster cluster, Admin admin) {
        this.cluster = cluster;
        this.admin = admin;
        topicAdmin = new TopicAdmin(cluster, admin);
    }

    /** Checks the partition counts of {@code existingTopics}, creates the other topics, and describes them all. */
    public Map<Topic, TopicDescription> createMissingTopics(Map<Topic, TopicDescription> existingTopics)
            throws InterruptedException {
        existingTopics.forEach(this::checkPartitionCount);
        List<NewTopic> missingTopics = Stream.of(Topic.values())
                .filter(topic -> !existingTopics.containsKey(topic))
                .map(topic -> TopicSpecs.buildNewTopic(cluster, topic))
                .toList();
        if (missingTopics.isEmpty()) {
            return existingTopics;
        }
        createTopics(missingTopics);
        // A broker learns of new topics shortly after the controller has created them.
        for (int attempt = 0; attempt < MAX_METADATA_ATTEMPTS; attempt++) {
            Map<Topic, TopicDescription> descriptions = topicAdmin.describeTopics();
            if (descriptions.size() == Topic.values().length) {
                return descriptions;
            }
            Thread.sleep(METADATA_RETRY_DELAY);
        }
        throw new ServiceException("Kafka at %s created the topics %s, but does not list them after %d attempts"
                .formatted(cluster.bootstrapServers(), joinNames(missingTopics), MAX_METADATA_ATTEMPTS));
    }

    /** Output topics may have any partition count, because no task reads them. */
    private void checkPartitionCount(Topic topic, TopicDescription description) {
        boolean isOutput = topic.getCategory() == Topic.Category.TABLE || topic.getCategory() == Topic.Category.EVENTS;
        int actualCount = description.partitions().size();
        if (!isOutput && actualCount != cluster.getPartitionCount(topic)) {
            throw new ServiceException("the topic %s has %d partitions, and a lexicon with partitions=%d needs %d"
                    .formatted(
                            description.name(),
                            actualCount,
                            cluster.settings().get(Settings.PARTITIONS),
                            cluster.getPartitionCount(topic)));
        }
    }

    private void createTopics(List<NewTopic> topics) {
        for (Future<Void> creation : admin.createTopics(topics).values().values()) {
            try {
                cluster.awaitResult(creation);
            } catch (ServiceException e) {
                if (e.getCause() instanceof AuthorizationException) {
                    throw new ServiceException(
                            ("this user may not create topics, and these are missing or hidden from it: %s."
                                            + " lexstream topics prints the topics and the ACLs for an administrator to add")
                                    .formatted(joinNames(topics)),
                            e);
                }
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private static String joinNames(List<NewTopic> topics) {
        return topics.stream().map(NewTopic::name).collect(Collectors.joining(", "));
    }

    /**
     * Configures the public topics of an embedded broker, including those that an earlier release created. Returns once the
     * broker syncs each append before it acknowledges it, and accepts records of the current size limit.
     */
    public void configureEmbeddedTopics() throws InterruptedException {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = findEmbeddedConfigChanges();
        if (!changes.isEmpty()) {
            cluster.awaitResult(admin.incrementalAlterConfigs(changes).all());
            while (!findEmbeddedConfigChanges().isEmpty()) {
                Thread.sleep(METADATA_RETRY_DELAY);
            }
        }
    }

    private Map<ConfigResource, Collection<AlterConfigOp>> findEmbeddedConfigChanges() {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        topicAdmin.describeConfigs(TopicSpecs.SYNCED_TOPICS).forEach((topic, config) -> {
            Map<String, String> required =
                    new HashMap<>(TopicSpecs.buildNewTopic(cluster, topic).configs());
            required.keySet()
                    .retainAll(Set.of(
                            "max.message.bytes",
                            "cleanup.policy",
                            TopicSpecs.MIN_COMPACTION_LAG_KEY,
                            TopicSpecs.MAX_COMPACTION_LAG_KEY));
            required.put(TopicSpecs.FLUSH_KEY, "1");
            required.forEach((key, value) -> {
                ConfigEntry entry = config.get(key);
                boolean isOutdated = entry.value().equals(RELEASED_CONFIG.get(key))
                        && !entry.value().equals(value);
                if (entry.source() != ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG || isOutdated) {
                    changes.computeIfAbsent(
                                    new ConfigResource(ConfigResource.Type.TOPIC, cluster.getTopicName(topic)),
                                    _ -> new ArrayList<>())
                            .add(new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET));
                }
            });
        });
        return changes;
    }
}
