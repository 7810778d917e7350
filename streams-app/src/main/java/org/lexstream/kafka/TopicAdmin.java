package org.lexstream.kafka;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.Topic;

/** Describes the topics, offsets and consumer group of one lexicon, and purges its consumed records. Thread-safe. */
public final class TopicAdmin {
    private final KafkaCluster cluster;
    private final Admin admin;
    private final Map<TopicPartition, Long> purgedOffsets = new HashMap<>();

    /** The caller closes {@code admin}. */
    public TopicAdmin(KafkaCluster cluster, Admin admin) {
        this.cluster = cluster;
        this.admin = admin;
    }

    /** Describes the topics of the lexicon that exist and are visible to this principal. */
    public Map<Topic, TopicDescription> describeTopics() {
        Set<String> names =
                cluster.awaitResult(admin.listTopics(new ListTopicsOptions().timeoutMs(getRequestTimeoutMillis()))
                        .names());
        Map<String, Topic> existing = indexByName(List.of(Topic.values()));
        existing.keySet().retainAll(names);
        Map<Topic, TopicDescription> descriptions = new EnumMap<>(Topic.class);
        cluster.awaitResult(admin.describeTopics(existing.keySet()).allTopicNames())
                .forEach((name, description) -> descriptions.put(existing.get(name), description));
        return descriptions;
    }

    Map<Topic, Config> describeConfigs(List<Topic> topics) {
        Map<String, Topic> topicsByName = indexByName(topics);
        List<ConfigResource> resources = topicsByName.keySet().stream()
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList();
        Map<Topic, Config> configs = new EnumMap<>(Topic.class);
        cluster.awaitResult(admin.describeConfigs(resources).all())
                .forEach((resource, config) -> configs.put(topicsByName.get(resource.name()), config));
        return configs;
    }

    /** Returns the value of the numeric topic setting {@code key} for each of {@code topics}. */
    public Map<Topic, Long> fetchLongConfig(List<Topic> topics, String key) {
        Map<Topic, Long> values = new EnumMap<>(Topic.class);
        describeConfigs(topics)
                .forEach((topic, config) ->
                        values.put(topic, Long.parseLong(config.get(key).value())));
        return values;
    }

    /** Lists the actual partitions of all topics. Those of an output topic may differ from {@link KafkaCluster#getPartitions}. */
    public List<TopicPartition> listPartitions() {
        return describeTopics().values().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .toList();
    }

    private Map<String, Topic> indexByName(List<Topic> topics) {
        Map<String, Topic> topicsByName = new HashMap<>();
        topics.forEach(topic -> topicsByName.put(cluster.getTopicName(topic), topic));
        return topicsByName;
    }

    /** Deletes the records of the transit topics below {@code committedOffsets}. */
    public synchronized void purgeConsumedRecords(Map<TopicPartition, Long> committedOffsets) {
        Map<TopicPartition, RecordsToDelete> deletions = new HashMap<>();
        for (TopicPartition partition : cluster.getPartitions(Topic.inCategories(Topic.Category.TRANSIT))) {
            long offset = committedOffsets.getOrDefault(partition, 0L);
            if (offset > purgedOffsets.getOrDefault(partition, 0L)) {
                deletions.put(partition, RecordsToDelete.beforeOffset(offset));
            }
        }
        if (!deletions.isEmpty()) {
            cluster.awaitResult(admin.deleteRecords(deletions).all());
            deletions.forEach((partition, deletion) -> purgedOffsets.put(partition, deletion.beforeOffset()));
        }
    }

    /** Lists the stream threads in the consumer group. Each name starts with the id of its instance. */
    public List<String> listGroupMembers() {
        try {
            return cluster
                    .awaitResult(admin.describeConsumerGroups(List.of(cluster.getApplicationId()))
                            .all())
                    .values()
                    .stream()
                    .flatMap(group -> group.members().stream())
                    .map(member -> member.groupInstanceId().orElse(member.consumerId()))
                    .toList();
        } catch (ServiceException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return List.of();
            }
            throw e;
        }
    }

    /** Returns the committed offsets of the consumer group. A partition without one is absent. */
    public Map<TopicPartition, Long> fetchCommittedOffsets() {
        ListConsumerGroupOffsetsOptions options =
                new ListConsumerGroupOffsetsOptions().timeoutMs(getRequestTimeoutMillis());
        Map<TopicPartition, Long> offsets = new HashMap<>();
        cluster.awaitResult(admin.listConsumerGroupOffsets(cluster.getApplicationId(), options)
                        .partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> {
                    if (committed != null) {
                        offsets.put(partition, committed.offset());
                    }
                });
        return offsets;
    }

    /** Returns a mutable map with the offset that {@code spec} selects in each partition of {@code topics}. */
    public Map<TopicPartition, Long> fetchOffsets(List<Topic> topics, OffsetSpec spec, IsolationLevel isolationLevel) {
        return fetchPartitionOffsets(cluster.getPartitions(topics), spec, isolationLevel);
    }

    /** Returns a mutable map with the offset that {@code spec} selects in each of {@code partitions}. */
    public Map<TopicPartition, Long> fetchPartitionOffsets(
            List<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolationLevel) {
        return listOffsets(partitions, spec, isolationLevel, ListOffsetsResultInfo::offset);
    }

    /** Returns the latest record timestamp in each partition of {@code topics}, or -1 for an empty one. */
    Map<TopicPartition, Long> fetchMaxTimestamps(List<Topic> topics) {
        return listOffsets(
                cluster.getPartitions(topics),
                OffsetSpec.maxTimestamp(),
                IsolationLevel.READ_UNCOMMITTED,
                ListOffsetsResultInfo::timestamp);
    }

    private Map<TopicPartition, Long> listOffsets(
            List<TopicPartition> partitions,
            OffsetSpec spec,
            IsolationLevel isolationLevel,
            ToLongFunction<ListOffsetsResultInfo> getValue) {
        Map<TopicPartition, OffsetSpec> request =
                partitions.stream().collect(Collectors.toMap(partition -> partition, _ -> spec));
        Map<TopicPartition, Long> values = new HashMap<>();
        cluster.awaitResult(admin.listOffsets(request, new ListOffsetsOptions(isolationLevel))
                        .all())
                .forEach((partition, result) -> values.put(partition, getValue.applyAsLong(result)));
        return values;
    }

    /** Returns null, which selects the timeout of the client, if the user has configured one. */
    private @Nullable Integer getRequestTimeoutMillis() {
        boolean isConfigured = cluster.settings().getKafkaSettings().keySet().stream()
                .anyMatch(key -> key.endsWith("default.api.timeout.ms"));
        return isConfigured ? null : (int) KafkaCluster.REQUEST_TIMEOUT.toMillis();
    }
}
