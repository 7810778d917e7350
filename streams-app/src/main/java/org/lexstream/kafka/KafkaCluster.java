package org.lexstream.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.lexstream.config.Secrets;
import org.lexstream.config.Settings;
import org.lexstream.protocol.Topic;

/** Names the topics of one lexicon and creates Kafka clients for it. Every {@code kafka.*} setting reaches every client. */
public record KafkaCluster(String bootstrapServers, Settings settings, boolean isEmbedded) {
    /** The time after which a cluster that has not answered a small request counts as unreachable. */
    static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(15);

    private static final int MAX_FETCH_BYTES = 4 * 1024 * 1024;

    /** Holds the largest record of the sentences topic, uncompressed, with its key and its batch header. */
    static final int MAX_DOCUMENT_BATCH_BYTES = 8_000_000;

    /** The default session timeout of the stream threads, after which a killed one leaves the consumer group. */
    public static final int STREAMS_SESSION_TIMEOUT_MILLIS = 10_000;

    /** Large batches, which a commit or a flush sends early, and short retry delays while a transaction completes. */
    public static final Map<String, Object> PRODUCER_DEFAULTS = Map.of(
            "batch.size",
            256 * 1024,
            "linger.ms",
            500,
            "retry.backoff.ms",
            10,
            "send.buffer.bytes",
            -1,
            "max.request.size",
            MAX_DOCUMENT_BATCH_BYTES);

    public static final Map<String, Object> CONSUMER_DEFAULTS =
            Map.of("max.partition.fetch.bytes", MAX_FETCH_BYTES, "receive.buffer.bytes", -1, "retry.backoff.ms", 20);

    /** Describes a user's own cluster. */
    public KafkaCluster(String bootstrapServers, Settings settings) {
        this(bootstrapServers, settings, false);
    }

    /** Describes an embedded broker, to which clients log in with {@code http.token} if that is set. */
    public static KafkaCluster ofEmbedded(String address, Settings settings) {
        return new KafkaCluster(address, settings, true);
    }

    public KafkaCluster withSettings(Settings newSettings) {
        return new KafkaCluster(bootstrapServers, newSettings, isEmbedded);
    }

    public boolean usesToken() {
        return isEmbedded && !settings.get(Settings.HTTP_TOKEN).isEmpty();
    }

    public String getTopicName(Topic topic) {
        return topic.getName(settings.get(Settings.PREFIX));
    }

    public String getApplicationId() {
        return Topic.getApplicationId(settings.get(Settings.PREFIX));
    }

    /** Returns the start of the ids of the groups in which instances elect the one that polls their feeds. */
    public String getFeedGroupPrefix() {
        return getApplicationId() + "-feeds-";
    }

    public int getPartitionCount(Topic topic) {
        return topic.getPartitionCount(settings.get(Settings.PARTITIONS));
    }

    public List<TopicPartition> getPartitions(List<Topic> topics) {
        return topics.stream()
                .flatMap(topic -> IntStream.range(0, getPartitionCount(topic))
                        .mapToObj(partition -> new TopicPartition(getTopicName(topic), partition)))
                .toList();
    }

    public Admin createAdmin() {
        return Admin.create(buildClientConfig("admin.", Map.of("retry.backoff.ms", 20)));
    }

    /** Throws {@link ServiceException} if the cluster refuses the login. */
    public void checkLogin() {
        try (Admin admin = createAdmin()) {
            awaitResult(admin.describeCluster().clusterId());
        }
    }

    public KafkaProducer<byte[], byte[]> createProducer() {
        return createProducer(Map.of());
    }

    /** {@code overrides} take precedence over the user's settings. */
    public KafkaProducer<byte[], byte[]> createProducer(Map<String, Object> overrides) {
        Map<String, Object> defaults = new HashMap<>(PRODUCER_DEFAULTS);
        // Half the size of lz4 on parsed documents, for a little more CPU time.
        defaults.putAll(Map.of("compression.type", "zstd", "compression.zstd.level", 1));
        Map<String, Object> config = buildClientConfig("producer.", defaults);
        config.putAll(overrides);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Creates a {@code read_committed} consumer that belongs to no group. */
    public KafkaConsumer<byte[], byte[]> createConsumer() {
        return createConsumer(Map.of());
    }

    /** Creates a consumer with small fetches and a short fetch wait, for reading the first record of a partition. */
    public KafkaConsumer<byte[], byte[]> createProbeConsumer() {
        return createConsumer(Map.of("max.partition.fetch.bytes", 16 * 1024, "fetch.max.wait.ms", 10));
    }

    /** The user's settings take precedence over {@code tuning}. */
    public KafkaConsumer<byte[], byte[]> createConsumer(Map<String, Object> tuning) {
        return new KafkaConsumer<>(
                buildConsumerConfig(tuning), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Returns the metadata with which a producer commits offsets for the consumer group without being a member. */
    public ConsumerGroupMetadata createGroupMetadata() {
        Map<String, Object> config = buildConsumerConfig(Map.of());
        config.putAll(Map.of("group.id", getApplicationId(), "enable.auto.commit", false));
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            return consumer.groupMetadata();
        }
    }

    private Map<String, Object> buildConsumerConfig(Map<String, Object> tuning) {
        Map<String, Object> defaults = new HashMap<>(CONSUMER_DEFAULTS);
        defaults.putAll(Map.of("max.poll.records", 2_000, "allow.auto.create.topics", false));
        defaults.putAll(tuning);
        Map<String, Object> config = buildClientConfig("consumer.", defaults);
        config.keySet().removeIf(key -> key.startsWith("group."));
        config.putAll(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest"));
        return config;
    }

    /** Returns the {@code kafka.*} settings with their secrets resolved. The result must never be logged. */
    public Map<String, String> resolveKafkaSettings() {
        Map<String, String> kafkaSettings = settings.getKafkaSettings();
        kafkaSettings.replaceAll((key, value) -> Secrets.resolve("kafka." + key, value));
        if (usesToken()) {
            kafkaSettings.putAll(TokenLogin.buildClientConfig(settings.get(Settings.HTTP_TOKEN)));
        }
        return kafkaSettings;
    }

    /** Merges, in increasing precedence: {@code defaults}, all {@code kafka.*} settings, and those under {@code clientPrefix}. */
    public Map<String, Object> buildClientConfig(String clientPrefix, Map<String, Object> defaults) {
        Map<String, Object> config = new HashMap<>(defaults);
        config.put("bootstrap.servers", bootstrapServers);
        config.put("enable.metrics.push", false);
        Map<String, String> kafkaSettings = resolveKafkaSettings();
        config.putAll(kafkaSettings);
        kafkaSettings.forEach((key, value) -> {
            if (key.startsWith(clientPrefix)) {
                config.put(key.substring(clientPrefix.length()), value);
            }
        });
        return config;
    }

    /** Waits for {@code future}. Its failure becomes a {@link ServiceException} that names the cluster. */
    public <T> T awaitResult(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ServiceException("interrupted while waiting for Kafka at " + bootstrapServers, e);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new ServiceException(describeFailure(cause), cause);
        }
    }

    /** Returns a message for the user that names the cluster, the cause and the likely remedy. */
    public String describeFailure(Throwable failure) {
        String template = switch (failure) {
            case TimeoutException _ ->
                "does not answer (%s); check the address, and that kafka.security.protocol is that of its listener";
            case AuthenticationException _
            when isEmbedded -> "refused the login: %s; http.token must be that of the running service";
            case AuthenticationException _ -> "refused the login: %s; check the kafka.sasl.* and kafka.ssl.* settings";
            case AuthorizationException _ -> "refused: %s; lexstream topics prints the ACLs that are needed";
            default -> "refused: %s";
        };
        return "Kafka at " + bootstrapServers + ' ' + template.formatted(failure.getMessage());
    }
}
