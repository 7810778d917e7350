package org.lexstream.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.Topic;
import org.lexstream.synonyms.SynonymDelivery;
import org.lexstream.synonyms.SynonymDeliveryConfig;
import org.lexstream.synonyms.SynonymTargetStatus;
import org.lexstream.synonyms.SynonymTopicReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that keeps a service's synonym targets current, with the code of the sink connector. Thread-safe. */
public final class SynonymWorker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SynonymWorker.class);
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(250);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    private final SynonymDelivery delivery;
    private final Thread thread;
    private volatile boolean isClosed;

    /** Starts the thread. {@code onFailure} receives the error that ends it, which is never that of a target. */
    SynonymWorker(
            LexiconClient client,
            SynonymDeliveryConfig config,
            DataDirectory dataDirectory,
            Consumer<Throwable> onFailure) {
        KafkaCluster cluster = client.getCluster();
        SynonymTopicReader reader = new SynonymTopicReader(
                cluster.createConsumer(),
                client.getCodec().codec(),
                cluster.getTopicName(Topic.NEIGHBORS),
                cluster.getTopicName(Topic.ALIASES),
                _ -> config.getRuleOptions(cluster.settings().get(Settings.LANGUAGE)));
        delivery = new SynonymDelivery(config);
        thread = Thread.ofPlatform()
                .name("lexstream-synonyms")
                .daemon()
                .uncaughtExceptionHandler((_, failure) -> {
                    if (!isClosed) {
                        onFailure.accept(failure);
                    }
                })
                .start(() -> run(reader, dataDirectory));
    }

    /** Validates the {@code synonyms.*} and {@code reload.*} settings. Returns empty if there are none. */
    public static Optional<SynonymDeliveryConfig> parseConfig(Settings settings) {
        Map<String, String> values = settings.getSynonymSettings();
        Set<String> knownKeys =
                new TreeSet<>(SynonymDeliveryConfig.createConfigDef().names());
        for (String key : values.keySet()) {
            if (!knownKeys.contains(key)) {
                throw new SettingException("there is no setting '%s'. The settings for synonyms are %s"
                        .formatted(key, String.join(", ", knownKeys)));
            }
        }
        try {
            return values.isEmpty() ? Optional.empty() : Optional.of(new SynonymDeliveryConfig(values));
        } catch (ConfigException e) {
            throw new SettingException(String.valueOf(e.getMessage()));
        }
    }

    private void run(SynonymTopicReader reader, DataDirectory dataDirectory) {
        List<SynonymTargetStatus> savedStatuses = List.of();
        try (reader) {
            while (!isClosed) {
                if (!savedStatuses.equals(getStatuses())) {
                    savedStatuses = getStatuses();
                    dataDirectory.writeSynonymTargets(savedStatuses);
                }
                try {
                    reader.pollRecords(POLL_TIMEOUT);
                    delivery.updateIfDue(reader);
                } catch (RetriableException e) {
                    LOG.warn("failed to read the topics for the synonym targets; will retry: {}", e.toString());
                } catch (InterruptException _) {
                    // A consumer cannot close while the interrupt flag is set.
                    Thread.interrupted();
                }
            }
        }
    }

    List<SynonymTargetStatus> getStatuses() {
        return delivery.getStatuses();
    }

    @Override
    public void close() throws InterruptedException {
        isClosed = true;
        thread.interrupt();
        thread.join(CLOSE_TIMEOUT);
        delivery.close();
    }
}
