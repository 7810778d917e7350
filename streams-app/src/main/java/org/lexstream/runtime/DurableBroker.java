package org.lexstream.runtime;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LogLossDetector;
import org.lexstream.kafka.LogRepair;
import org.lexstream.kafka.LogTail;
import org.lexstream.kafka.TokenLogin;
import org.lexstream.upgrade.Recovery;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The embedded broker of a data directory. Public topics are synced before an append is acknowledged or becomes visible.
 * Internal topics are not, so if the log may have lost writes they are deleted, and then recomputed from the inputs.
 */
final class DurableBroker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DurableBroker.class);
    private static final int DEFAULT_KAFKA_PORT = 9092;
    private static final int TAIL_INTERVAL_MILLIS = 250;

    private final EmbeddedBroker broker;
    private final LogLossDetector detector;
    private final ScheduledExecutorService tailRecorder = Executors.newSingleThreadScheduledExecutor();

    private DurableBroker(EmbeddedBroker broker, LogLossDetector detector) {
        this.broker = broker;
        this.detector = detector;
        detector.recordStart(broker.getLogTails());
        var _ = tailRecorder.scheduleWithFixedDelay(
                this::recordTails, TAIL_INTERVAL_MILLIS, TAIL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Requires the lock of {@code directory}. */
    static DurableBroker start(DataDirectory directory, Settings settings, OpenMode mode)
            throws IOException, InterruptedException {
        checkPlaintext(settings);
        Path logDirectory = directory.getBrokerDirectory();
        LogLossDetector detector = new LogLossDetector(logDirectory);
        // Without a saved manifest, no topology of this format has run, and there is no state to lose.
        boolean hasState = directory.readSavedManifest() != null;
        Optional<String> loss = hasState ? detector.findLoss() : Optional.empty();
        if (loss.isEmpty()) {
            Map<String, LogTail> tails = LogTail.readAll(logDirectory);
            EmbeddedBroker broker = startBroker(directory, settings, mode, !hasState && !tails.isEmpty());
            // Kafka truncates a log that ends in an incomplete batch.
            loss = LogLossDetector.describeTruncation(tails, broker.getLogTails());
            if (loss.isEmpty() || !hasState) {
                return new DurableBroker(broker, detector);
            }
            detector.recordLoss(loss.get());
            broker.close();
        }
        LOG.warn("{}; recovering {} from its input topics", loss.get(), directory.path());
        detector.recordLoss(loss.get());
        directory.invalidateStores();
        List<String> discardedTopics = Recovery.DISCARDED_TOPICS.stream()
                .map(topic -> topic.getName(settings.get(Settings.PREFIX)))
                .toList();
        EmbeddedBroker.discardLogs(logDirectory, discardedTopics);
        EmbeddedBroker broker = startBroker(directory, settings, mode, false);
        KafkaCluster cluster = KafkaCluster.ofEmbedded(broker.getAddress(), settings);
        try (Admin admin = cluster.createAdmin()) {
            LogRepair repair = new LogRepair(cluster, admin);
            repair.deleteTopics(discardedTopics);
            repair.abortOpenTransactions();
        } catch (Throwable e) {
            broker.close();
            throw e;
        }
        return new DurableBroker(broker, detector);
    }

    private static EmbeddedBroker startBroker(
            DataDirectory directory, Settings settings, OpenMode mode, boolean mayUpgrade) throws IOException {
        String token = settings.get(Settings.HTTP_TOKEN);
        Map<String, String> overrides = new HashMap<>(TokenLogin.buildBrokerConfig(token));
        if (mayUpgrade && !directory.hasCurrentFormat()) {
            // The internal topics of an earlier format cannot be recomputed until they are converted.
            overrides.put("log.flush.interval.messages", "1");
        }
        int port = selectPort(settings, mode);
        InetAddress host = resolveHost(settings);
        if (!mode.isLongRunning() || host.isLoopbackAddress()) {
            return EmbeddedBroker.start(directory.getBrokerDirectory(), port, overrides);
        }
        if (token.isEmpty()) {
            throw new SettingException(
                    "broker.host=%s lets other machines write and delete topics, so it needs http.token"
                            .formatted(settings.get(Settings.BROKER_HOST)));
        }
        String name = settings.get(Settings.BROKER_NAME);
        if (name.isEmpty()) {
            name = host.isAnyLocalAddress() ? "localhost" : settings.get(Settings.BROKER_HOST);
        }
        return EmbeddedBroker.start(
                directory.getBrokerDirectory(), 0, overrides, new EmbeddedBroker.ExternalListener(host, port, name));
    }

    private static InetAddress resolveHost(Settings settings) {
        try {
            return InetAddress.getByName(settings.get(Settings.BROKER_HOST));
        } catch (UnknownHostException e) {
            throw new SettingException("broker.host cannot be resolved: " + e.getMessage());
        }
    }

    private static void checkPlaintext(Settings settings) {
        String protocol = settings.getKafkaSettings().getOrDefault("security.protocol", "PLAINTEXT");
        if (!protocol.equalsIgnoreCase("PLAINTEXT")) {
            throw new SettingException(
                    "kafka.security.protocol=%s applies only to your own cluster; name it with --bootstrap-server"
                            .formatted(protocol));
        }
    }

    /** A long-running process takes Kafka's default port if it is free, so that unconfigured clients find it. */
    private static int selectPort(Settings settings, OpenMode mode) {
        if (mode.isLongRunning()
                && !settings.isExplicit(Settings.BROKER_PORT)
                && EmbeddedBroker.isPortFree(DEFAULT_KAFKA_PORT)) {
            return DEFAULT_KAFKA_PORT;
        }
        return settings.get(Settings.BROKER_PORT);
    }

    private void recordTails() {
        try {
            detector.recordTails(broker.getLogTails());
        } catch (IOException e) {
            // Older tails remain valid, and the instance reports a full disk itself.
            LOG.debug("cannot record the tails of the log", e);
        }
    }

    EmbeddedBroker getBroker() {
        return broker;
    }

    @Override
    public void close() {
        tailRecorder.close();
        broker.close();
        detector.recordCleanStop();
    }
}
