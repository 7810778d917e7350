package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.kafka.ClusterValidator;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.ServiceException;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.kafka.TopicCreator;
import org.lexstream.protocol.Topic;
import org.lexstream.upgrade.Recovery;
import org.lexstream.upgrade.StateRewrite;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the topics of a lexicon and the stores of a data directory to a state on which the topology can run. It creates
 * missing topics, upgrades an earlier format, recovers from lost internal state, and resets stores that are stale.
 */
final class LexiconOpener {
    private static final Logger LOG = LoggerFactory.getLogger(LexiconOpener.class);

    private final DataDirectory directory;
    private final KafkaCluster cluster;
    private final TopicAdmin topics;
    private final ClusterValidator validator;
    private final OpenMode mode;
    private final String sharedTopicId;
    private final @Nullable Manifest savedManifest;

    private LexiconOpener(
            DataDirectory directory,
            KafkaCluster cluster,
            TopicAdmin topics,
            OpenMode mode,
            String sharedTopicId,
            @Nullable Manifest savedManifest) {
        this.directory = directory;
        this.cluster = cluster;
        this.topics = topics;
        this.validator = new ClusterValidator(cluster, topics);
        this.mode = mode;
        this.sharedTopicId = sharedTopicId;
        this.savedManifest = savedManifest;
    }

    /** Creates the missing topics. {@code userCluster} carries the user's settings. */
    static LexiconOpener createTopics(DataDirectory directory, KafkaCluster userCluster, Admin admin, OpenMode mode)
            throws InterruptedException {
        Map<Topic, TopicDescription> existingTopics = new TopicAdmin(userCluster, admin).describeTopics();
        // If the inputs are gone too, the saved manifest is that of a deleted lexicon.
        Manifest savedManifest = existingTopics.containsKey(Topic.SENTENCES) ? directory.readSavedManifest() : null;
        if (!existingTopics.containsKey(Topic.SHARED) && savedManifest == null && !mode.createsLexicon()) {
            throw new ServiceException("there is no lexicon under the prefix %s at %s; ingest or run creates one"
                    .formatted(userCluster.settings().get(Settings.PREFIX), userCluster.bootstrapServers()));
        }
        KafkaCluster cluster = userCluster.withSettings(applyPartitionCount(userCluster.settings(), existingTopics));
        TopicCreator creator = new TopicCreator(cluster, admin);
        TopicDescription shared =
                requireNonNull(creator.createMissingTopics(existingTopics).get(Topic.SHARED));
        if (cluster.isEmbedded()) {
            creator.configureEmbeddedTopics();
        }
        return new LexiconOpener(
                directory,
                cluster,
                new TopicAdmin(cluster, admin),
                mode,
                shared.topicId().toString(),
                savedManifest);
    }

    /** Existing topics decide the partition count. The manifest later rejects an explicit value that differs. */
    private static Settings applyPartitionCount(Settings settings, Map<Topic, TopicDescription> existingTopics) {
        TopicDescription reference = existingTopics.get(Topic.SHARED);
        if (reference == null && !settings.isExplicit(Settings.PARTITIONS)) {
            reference = existingTopics.get(Topic.SENTENCES);
        }
        if (reference == null) {
            return settings;
        }
        return settings.with(Map.of(
                Settings.PARTITIONS.key(),
                Integer.toString(reference.partitions().size())));
    }

    /** Returns the cluster with the user's settings and the actual partition count. */
    KafkaCluster getCluster() {
        return cluster;
    }

    TopicAdmin getTopics() {
        return topics;
    }

    /** Returns a replica that has caught up with topics on which the topology can run. */
    LocalReplica openReplica() throws IOException, InterruptedException {
        if (mode != OpenMode.READ) {
            validator.checkTopicConfigs();
        }
        String storesId = directory.findStoresId();
        if (storesId == null || !storesId.startsWith(sharedTopicId) || mayHaveMissedTombstones()) {
            storesId = rewriteTopicsAndResetStores(null);
        }
        while (true) {
            long startMillis = System.currentTimeMillis();
            LocalReplica replica;
            try {
                replica = LocalReplica.open(directory, cluster, topics, storesId);
            } catch (LocalReplica.AheadOfBrokerException e) {
                logLoss(String.valueOf(e.getMessage()));
                storesId = rewriteTopicsAndResetStores(e.manifest);
                continue;
            }
            Manifest manifest;
            Optional<String> loss;
            try {
                manifest = replica.store().findManifest();
                boolean isCurrent = manifest == null
                        || (!manifest.getUpgradeState().isRewriting() && storesId.equals(formatLexiconId(manifest)));
                loss = isCurrent && mode != OpenMode.READ
                        ? validator.findStateLoss(replica.store().getRefreshStatus())
                        : Optional.empty();
                if (isCurrent && loss.isEmpty()) {
                    directory.recordCatchUp(startMillis);
                    return replica;
                }
            } catch (Throwable e) {
                replica.close();
                throw e;
            }
            replica.close();
            loss.ifPresent(LexiconOpener::logLoss);
            storesId = rewriteTopicsAndResetStores(loss.isPresent() ? manifest : null);
        }
    }

    private static void logLoss(String cause) {
        LOG.warn("{}; recovering the lexicon from its input topics", cause);
    }

    /** Whether compaction may have removed a tombstone that the local stores have not read. */
    private boolean mayHaveMissedTombstones() {
        if (cluster.isEmbedded()) {
            // The broker compacts only while this directory is open.
            return false;
        }
        long offlineMillis = System.currentTimeMillis() - directory.readLastCatchUpMillis();
        long retentionMillis =
                Collections.min(topics.fetchLongConfig(Topic.inCategories(Topic.Category.STATE), "delete.retention.ms")
                        .values());
        if (offlineMillis <= retentionMillis) {
            return false;
        }
        LOG.info(
                "{} was offline for longer than delete.retention.ms={} of the internal topics; loading its stores again",
                directory.path(),
                retentionMillis);
        return true;
    }

    /**
     * Completes any pending upgrade or recovery, and returns the lexicon id of the new, empty stores.
     *
     * @param damagedManifest if not null, the manifest of a generation whose internal state is incomplete
     */
    private String rewriteTopicsAndResetStores(@Nullable Manifest damagedManifest)
            throws IOException, InterruptedException {
        try (StateRewrite rewrite = new StateRewrite(cluster, topics)) {
            if (damagedManifest != null) {
                rewrite.requestRecovery(damagedManifest, directory.readSavedInventory());
            } else if (rewrite.getManifest() == null && savedManifest != null) {
                rewrite.requestRecovery(savedManifest, directory.readSavedInventory());
            } else if (rewrite.getManifest() == null && mode != OpenMode.READ && Recovery.isNeeded(cluster, topics)) {
                rewrite.requestRecovery(Manifest.of(cluster.settings()), Map.of());
            }
            if (rewrite.isPending()) {
                if (mode == OpenMode.READ) {
                    validator.checkTopicConfigs();
                }
                // With the embedded broker, the directory lock already excludes other instances.
                if (!cluster.isEmbedded()) {
                    rewrite.checkNoInstanceRuns();
                }
                rewrite.run();
            }
            String lexiconId = formatLexiconId(rewrite.getManifest());
            directory.resetStores(lexiconId);
            return lexiconId;
        }
    }

    private String formatLexiconId(@Nullable Manifest manifest) {
        return sharedTopicId + (manifest == null ? "" : manifest.getGeneration());
    }
}
