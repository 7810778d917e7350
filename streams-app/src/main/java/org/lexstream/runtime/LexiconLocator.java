package org.lexstream.runtime;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.ServiceException;
import org.lexstream.kafka.UnsafeKafkaSettings;
import org.lexstream.replica.ReplicaStore;

/**
 * Identifies the lexicon of a command, from the user's options.
 *
 * @param bootstrapServers null to use the cluster saved in {@code dataDirectory}, or else the embedded broker
 */
public record LexiconLocator(
        DataDirectory dataDirectory, @Nullable String bootstrapServers, Settings userSettings) {
    /** Combines the options with the saved connection. A directory keeps its first prefix and kind of cluster. */
    DataDirectory.Connection resolveConnection() {
        if (userSettings.getKafkaSettings().containsKey("application.id")) {
            throw new SettingException("kafka.application.id follows from the prefix: prefix=NAME. gives NAME.app");
        }
        UnsafeKafkaSettings.check(userSettings);
        DataDirectory.Connection saved = dataDirectory.readConnection();
        String prefix = userSettings.get(Settings.PREFIX);
        if (saved == null) {
            return new DataDirectory.Connection(bootstrapServers, prefix, "lexstream-" + UUID.randomUUID());
        }
        if (userSettings.isExplicit(Settings.PREFIX) && !prefix.equals(saved.prefix())) {
            throw new SettingException("%s holds the lexicon with prefix=%s; give another --data directory for %s"
                    .formatted(dataDirectory.path(), saved.prefix(), prefix));
        }
        if (bootstrapServers == null) {
            return saved;
        }
        if (saved.isEmbedded()) {
            throw new SettingException(
                    "%s holds a lexicon with its own broker; omit --bootstrap-server, or give another --data directory"
                            .formatted(dataDirectory.path()));
        }
        return new DataDirectory.Connection(bootstrapServers, saved.prefix(), saved.instanceId());
    }

    /** Returns {@link #userSettings} with the prefix of the lexicon. */
    Settings resolveUserSettings() {
        return userSettings.with(
                Map.of(Settings.PREFIX.key(), resolveConnection().prefix()));
    }

    /** Describes the cluster of the running process {@code owner}. Returns empty if its broker requires a token and none is given. */
    public Optional<KafkaCluster> findClusterOf(DataDirectory.LockOwner owner) {
        Settings settings = resolveUserSettings();
        if (!owner.requiresToken()) {
            settings = settings.with(Map.of(Settings.HTTP_TOKEN.key(), ""));
        } else if (settings.get(Settings.HTTP_TOKEN).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new KafkaCluster(
                owner.bootstrapServers(), settings, resolveConnection().isEmbedded()));
    }

    /** Describes the cluster from local files alone. The lexicon need not exist, and may be in an earlier format. */
    public KafkaCluster resolveClusterOffline() {
        Settings settings = resolveUserSettings();
        if (ReplicaStore.exists(dataDirectory.getReplicaDirectory())) {
            try (ReplicaStore replica = ReplicaStore.openForReading(dataDirectory.getReplicaDirectory())) {
                Manifest manifest = replica.findManifest();
                if (manifest != null) {
                    settings = manifest.mergeWith(settings);
                }
            }
        }
        return new KafkaCluster(Objects.toString(resolveConnection().bootstrapServers(), "localhost:9092"), settings);
    }

    /** Rejects a data directory without a lexicon, unless {@link #bootstrapServers} names a cluster to read one from. */
    void checkLexiconExists() {
        if (bootstrapServers == null && dataDirectory.readConnection() == null) {
            throw new ServiceException(
                    "there is no lexicon in %s; ingest, run or demo creates one, and --data names another directory"
                            .formatted(dataDirectory.path()));
        }
    }
}
