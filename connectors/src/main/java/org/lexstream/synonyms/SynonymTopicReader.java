package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.serde.Codec;
import org.lexstream.serde.Keys;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the neighbors and aliases topics from their beginning into a {@link SynonymTable}. The rules are incomplete
 * until {@link #hasSnapshot}. Not thread-safe.
 */
public final class SynonymTopicReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SynonymTopicReader.class);

    private final Consumer<byte[], byte[]> consumer;
    private final Codec codec;
    private final String neighborsTopic;
    private final String aliasesTopic;
    private final Function<String, SynonymRuleOptions> optionsByLanguage;
    private final SynonymTable table;
    /** The partitions whose position is before the end offset that they had on assignment. */
    private final Map<TopicPartition, Long> pendingEndOffsets = new HashMap<>();

    private final Set<String> assignedTopics = new HashSet<>();
    private boolean isAliasesWarningLogged;

    /** The language of the last record with a language header. The records of the first release have none. */
    private String language = "en";

    /** Null if the table has changed since the rules were built. */
    private @Nullable SynonymRules rules;

    /** Takes ownership of {@code consumer}, which must read committed records only. */
    public SynonymTopicReader(
            Consumer<byte[], byte[]> consumer,
            Codec codec,
            String neighborsTopic,
            String aliasesTopic,
            Function<String, SynonymRuleOptions> optionsByLanguage) {
        this.consumer = consumer;
        this.codec = codec;
        this.neighborsTopic = neighborsTopic;
        this.aliasesTopic = aliasesTopic;
        this.optionsByLanguage = optionsByLanguage;
        table = new SynonymTable(optionsByLanguage.apply(language));
    }

    /** Applies the records that arrive within {@code timeout}, and returns their number. */
    public int pollRecords(Duration timeout) {
        assignAliasesTopic();
        assignTopic(neighborsTopic);
        if (consumer.assignment().isEmpty()) {
            return 0;
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(timeout);
        for (ConsumerRecord<byte[], byte[]> record : records) {
            Header header = record.headers().lastHeader(Keys.LANGUAGE_HEADER);
            if (header != null && header.value() != null) {
                setLanguage(new String(header.value(), UTF_8));
            }
            if (record.key() != null) {
                applyRecord(record.topic(), new String(record.key(), UTF_8), record.value());
            }
        }
        pendingEndOffsets.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
        return records.count();
    }

    /** A lexicon of an earlier release has no aliases topic, and the ACLs written for it do not cover one. */
    private void assignAliasesTopic() {
        String reason = "does not exist";
        try {
            assignTopic(aliasesTopic);
        } catch (TopicAuthorizationException _) {
            reason = "is not authorized";
        }
        if (!assignedTopics.contains(aliasesTopic) && !isAliasesWarningLogged) {
            LOG.warn("the topic {} {}; the rules have no aliases until it can be read", aliasesTopic, reason);
            isAliasesWarningLogged = true;
        }
    }

    private void assignTopic(String topic) {
        if (assignedTopics.contains(topic)) {
            return;
        }
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        if (!partitions.isEmpty()) {
            pendingEndOffsets.putAll(consumer.endOffsets(partitions));
            consumer.assign(Stream.concat(consumer.assignment().stream(), partitions.stream())
                    .toList());
            consumer.seekToBeginning(partitions);
            assignedTopics.add(topic);
        }
    }

    /** Whether the table holds every record that was committed when the reader started. */
    boolean hasSnapshot() {
        return assignedTopics.contains(neighborsTopic) && pendingEndOffsets.isEmpty();
    }

    /** Stops reading the neighbors topic, and returns the offsets from which the caller must apply its records. */
    Map<TopicPartition, Long> releaseNeighborsTopic() {
        Map<TopicPartition, Long> positions = consumer.assignment().stream()
                .filter(partition -> partition.topic().equals(neighborsTopic))
                .collect(Collectors.toMap(Function.identity(), consumer::position));
        consumer.assign(consumer.assignment().stream()
                .filter(partition -> !positions.containsKey(partition))
                .toList());
        return positions;
    }

    void setLanguage(String code) {
        language = code;
    }

    void applyRecord(String topic, String key, byte @Nullable [] value) {
        if (topic.equals(aliasesTopic)) {
            table.putAliasGroup(key, value == null ? null : codec.decode(topic, AliasGroup.class, value));
        } else {
            table.put(key, value == null ? null : codec.decode(topic, Entry.class, value));
        }
        rules = null;
    }

    SynonymRules getRules() {
        if (rules == null) {
            rules = table.buildRules(optionsByLanguage.apply(language));
        }
        return rules;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
