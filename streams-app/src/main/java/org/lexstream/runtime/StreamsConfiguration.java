package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.replica.StoreMemory;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Options;

/** Builds the configuration of Kafka Streams, and configures its RocksDB stores. {@code kafka.*} settings override the defaults. */
public final class StreamsConfiguration implements RocksDBConfigSetter {
    private static final String STORE_MEMORY_KEY = "lexstream.store.memory";

    private static final int MAX_THREADS_PER_PARTITION = 4;
    private static final int SHORT_WAIT_MILLIS = 30;

    /** Streams creates one instance of this class for each store that it opens. */
    private final CancellableCompaction compaction = new CancellableCompaction();

    static Properties buildProperties(InstanceResources resources, OpenMode mode) {
        KafkaCluster cluster = resources.cluster();

        Properties config = new Properties();
        config.put("application.id", cluster.getApplicationId());
        config.put("bootstrap.servers", cluster.bootstrapServers());
        config.put("state.dir", resources.dataDirectory().getStateDirectory().toString());
        config.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
        // Without this, a crash wipes every store and replays its changelog.
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put("num.stream.threads", selectThreadCount(cluster.settings()));
        // Processors request a commit when latency matters, so this interval applies only to bulk work.
        config.put("commit.interval.ms", 3_000);

        config.put("max.task.idle.ms", -1);
        config.put("statestore.cache.max.bytes", 0);
        config.put("enable.metrics.push", false);
        config.put("rocksdb.config.setter", StreamsConfiguration.class);
        config.put(STORE_MEMORY_KEY, resources.localReplica().memory());
        // With static membership a restart regains its tasks without waiting for the session timeout.
        config.put("group.instance.id", resources.connection().instanceId());
        config.put("session.timeout.ms", KafkaCluster.STREAMS_SESSION_TIMEOUT_MILLIS);
        config.put("heartbeat.interval.ms", mode.isLongRunning() ? 1_000 : 500);
        config.put("transaction.timeout.ms", 20_000);

        config.put("probing.rebalance.interval.ms", 60_000);
        // Over loopback, compressing the internal topics costs more than writing them.
        config.put("compression.type", resources.connection().isEmbedded() ? "none" : "lz4");
        // A batch sent while the previous transaction completes is retried; later in-flight batches would fail out of
        // order.
        config.put("max.in.flight.requests.per.connection", 1);
        // A waiting fetch delays every later request of its consumer. Short waits cost CPU only when idle.
        config.put("restore.consumer.fetch.max.wait.ms", SHORT_WAIT_MILLIS);
        if (!mode.isLongRunning()) {
            config.put("main.consumer.fetch.max.wait.ms", SHORT_WAIT_MILLIS);
            config.put("poll.ms", SHORT_WAIT_MILLIS);
        }
        config.putAll(KafkaCluster.CONSUMER_DEFAULTS);
        config.putAll(KafkaCluster.PRODUCER_DEFAULTS);
        // This is also the interval at which a consumer's heartbeat thread wakes.
        config.put("main.consumer.retry.backoff.ms", mode.isLongRunning() ? 100 : SHORT_WAIT_MILLIS);
        config.putAll(cluster.resolveKafkaSettings());
        // After a commit timeout Streams 4.4 wipes the stores, and a late response can make it treat an empty store as
        // restored. A commit therefore blocks until the broker is back, whatever the user's value for other producers.
        config.put("producer.max.block.ms", Integer.MAX_VALUE);
        return config;
    }

    private static int selectThreadCount(Settings settings) {
        int configuredCount = settings.get(Settings.THREADS);
        if (configuredCount > 0) {
            return configuredCount;
        }
        return Math.min(
                Runtime.getRuntime().availableProcessors(),
                MAX_THREADS_PER_PARTITION * settings.get(Settings.PARTITIONS));
    }

    @Override
    public void setConfig(String storeName, Options options, Map<String, Object> config) {
        ((StoreMemory) requireNonNull(config.get(STORE_MEMORY_KEY)))
                .configure(options, (BlockBasedTableConfig) options.tableFormatConfig());
    }

    @Override
    public void close(String storeName, Options options) {
        compaction.close();
    }

    CancellableCompaction getCompaction() {
        return compaction;
    }
}
