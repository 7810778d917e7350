package org.lexstream.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.connector.policy.NoneConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.runtime.AbstractStatus;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.runtime.standalone.StandaloneHerder;
import org.apache.kafka.connect.storage.FileOffsetBackingStore;
import org.apache.kafka.connect.storage.StringConverter;
import org.apache.kafka.connect.util.FutureCallback;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.feeds.FeedConfig;
import org.lexstream.feeds.FeedSourceConnector;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.ServiceException;
import org.lexstream.protocol.Topic;

/**
 * A standalone Connect worker in this process, which runs the feed connector. It is assembled from the internal classes
 * of Connect to omit the REST server, through which any local user could add a connector.
 */
public final class FeedWorker implements AutoCloseable {
    private static final String CONNECTOR_NAME = "lexstream-feeds";
    private static final int STATUS_CHECK_INTERVAL_SECONDS = 5;

    private final StandaloneHerder herder;
    private @Nullable FeedLeaderElection election;
    private final ScheduledExecutorService statusChecker = Executors.newSingleThreadScheduledExecutor();

    /** Validates the {@code feeds.*} settings and adds {@code urls}. Returns an empty map if no feed is configured. */
    public static Map<String, String> buildConnectorConfig(Settings settings, List<String> urls) {
        Map<String, String> config = new HashMap<>(settings.getFeedSettings());
        Set<String> knownKeys = new TreeSet<>(FeedConfig.createConfigDef().names());
        knownKeys.removeAll(Set.of(FeedConfig.TOPIC, FeedConfig.HEALTH_TOPIC));
        for (String key : config.keySet()) {
            if (!knownKeys.contains(key)) {
                throw new SettingException("there is no setting '%s'. The feed settings are %s"
                        .formatted(key, String.join(", ", knownKeys)));
            }
        }
        urls.forEach(url -> config.merge(FeedConfig.URLS, url, (first, next) -> first + ' ' + next));
        if (!config.containsKey(FeedConfig.URLS)) {
            return Map.of();
        }
        var _ = FeedConfig.createConfigDef().parse(config);
        return Map.copyOf(config);
    }

    private FeedWorker(Map<String, String> workerProperties) {
        Plugins plugins = new Plugins(workerProperties);
        StandaloneConfig config = new StandaloneConfig(workerProperties);
        FileOffsetBackingStore offsetStore = new DurableOffsetStore(
                plugins.newInternalConverter(true, JsonConverter.class.getName(), Map.of("schemas.enable", "false")),
                config);
        NoneConnectorClientConfigOverridePolicy policy = new NoneConnectorClientConfigOverridePolicy();
        herder = new StandaloneHerder(
                new Worker(CONNECTOR_NAME, Time.SYSTEM, plugins, config, offsetStore, policy),
                config.kafkaClusterId(),
                policy);
    }

    /** Starts polling the feeds that no other instance polls. {@code onFailure} is called if the task fails, as when Kafka rejects its records. */
    static FeedWorker start(
            KafkaCluster cluster,
            DataDirectory dataDirectory,
            Map<String, String> connectorConfig,
            Consumer<Throwable> onFailure) {
        FeedWorker worker = new FeedWorker(buildWorkerProperties(cluster, dataDirectory));
        worker.herder.start();
        try {
            if (cluster.isEmbedded()) {
                worker.putConnector(cluster, connectorConfig);
            } else {
                Map<String, String> urlsById = new FeedConfig(connectorConfig).getUrlsByFeedId();
                worker.election = new FeedLeaderElection(
                        cluster,
                        urlsById.keySet(),
                        ids -> worker.pollFeeds(ids.stream().map(urlsById::get).toList(), cluster, connectorConfig),
                        onFailure);
            }
        } catch (ServiceException e) {
            worker.close();
            throw e;
        }
        var _ = worker.statusChecker.scheduleWithFixedDelay(
                () -> worker.checkTaskStatus(onFailure),
                STATUS_CHECK_INTERVAL_SECONDS,
                STATUS_CHECK_INTERVAL_SECONDS,
                TimeUnit.SECONDS);
        return worker;
    }

    /** Replaces the feeds that are polled by {@code urls}. */
    private void pollFeeds(List<String> urls, KafkaCluster cluster, Map<String, String> connectorConfig) {
        if (!urls.isEmpty()) {
            Map<String, String> config = new HashMap<>(connectorConfig);
            config.put(FeedConfig.URLS, String.join(" ", urls));
            putConnector(cluster, config);
        } else {
            FutureCallback<Herder.Created<ConnectorInfo>> result = new FutureCallback<>();
            herder.deleteConnectorConfig(CONNECTOR_NAME, result);
            cluster.awaitResult(result);
        }
    }

    private void putConnector(KafkaCluster cluster, Map<String, String> connectorConfig) {
        Map<String, String> config = new HashMap<>(connectorConfig);
        config.putAll(FeedSourceConnector.REQUIRED_CONVERTERS);
        config.put("name", CONNECTOR_NAME);
        config.put("connector.class", FeedSourceConnector.class.getName());
        config.put(FeedConfig.TOPIC, cluster.getTopicName(Topic.ARTICLES));
        config.put(FeedConfig.HEALTH_TOPIC, cluster.getTopicName(Topic.FEEDS));
        FutureCallback<Herder.Created<ConnectorInfo>> result = new FutureCallback<>();
        herder.putConnectorConfig(CONNECTOR_NAME, config, true, result);
        cluster.awaitResult(result);
    }

    private static Map<String, String> buildWorkerProperties(KafkaCluster cluster, DataDirectory dataDirectory) {
        Map<String, String> properties = new HashMap<>();
        cluster.buildClientConfig("producer.", Map.of("compression.type", "zstd"))
                .forEach((key, value) -> properties.put("producer." + key, value.toString()));
        Map<String, Object> defaults = Map.ofEntries(
                Map.entry("key.converter", StringConverter.class.getName()),
                Map.entry("value.converter", ByteArrayConverter.class.getName()),
                Map.entry("plugin.discovery", "service_load"),
                Map.entry("topic.creation.enable", false),
                Map.entry("offset.storage.file.filename", dataDirectory.path().resolve("feeds.offsets")),
                Map.entry("offset.flush.interval.ms", 1000));
        cluster.buildClientConfig("connect.", defaults).forEach((key, value) -> properties.put(key, value.toString()));
        return properties;
    }

    private void checkTaskStatus(Consumer<Throwable> onFailure) {
        herder.statusBackingStore().getAll(CONNECTOR_NAME).stream()
                .filter(task -> task.state() == AbstractStatus.State.FAILED)
                .map(task -> extractRootCause(task.trace()))
                .forEach(cause -> onFailure.accept(new ServiceException("the feeds cannot be written: " + cause)));
    }

    /** Returns the last line of {@code stackTrace} that is not a stack frame. */
    private static String extractRootCause(String stackTrace) {
        return stackTrace.lines().filter(line -> !line.startsWith("\t")).reduce("", (_, line) -> line);
    }

    /** Stops polling, and stores the offsets of the acknowledged records. */
    @Override
    public void close() {
        statusChecker.shutdownNow();
        if (election != null) {
            election.close();
        }
        herder.stop();
    }
}
