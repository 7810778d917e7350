package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.replica.ReplicaStore;

/**
 * Owns the directory lock, the embedded broker if there is one, the admin client and the replica. Closes them in
 * reverse order of creation. A {@link LexiconInstance} adds the topology.
 *
 * @param cluster carries the settings of the lexicon, with the changes that {@link RankingSettingsPolicy} allows
 * @param publicAddress the bootstrap servers for users' clients
 * @param lexiconId the id that Kafka gave the shared topic, on which concurrent creators of a lexicon agree, followed by
 *     {@link Manifest#getGeneration}
 */
record InstanceResources(
        ResourceStack stack,
        DataDirectory dataDirectory,
        DataDirectory.Connection connection,
        Settings userSettings,
        KafkaCluster cluster,
        String publicAddress,
        TopicAdmin topics,
        String lexiconId,
        LocalReplica localReplica)
        implements AutoCloseable {

    /** Returns once all topics exist, in the current format, and the replica holds everything that is committed. */
    static InstanceResources open(LexiconLocator locator, OpenMode mode) throws IOException, InterruptedException {
        ResourceStack stack = new ResourceStack();
        try {
            return open(locator, mode, stack);
        } catch (Throwable e) {
            stack.close();
            throw e;
        }
    }

    private static InstanceResources open(LexiconLocator locator, OpenMode mode, ResourceStack stack)
            throws IOException, InterruptedException {
        DataDirectory directory = locator.dataDirectory();
        Files.createDirectories(directory.path());
        stack.register(directory.acquireLock());
        directory.checkFreeDiskSpace();
        DataDirectory.Connection connection = locator.resolveConnection();
        Settings userSettings = locator.resolveUserSettings();

        KafkaCluster cluster;
        String publicAddress = connection.bootstrapServers();
        if (publicAddress == null) {
            directory.writeConnection(connection);
            EmbeddedBroker broker = stack.register(DurableBroker.start(directory, userSettings, mode))
                    .getBroker();
            cluster = KafkaCluster.ofEmbedded(broker.getAddress(), userSettings);
            publicAddress = broker.getPublicAddress();
        } else {
            cluster = new KafkaCluster(publicAddress, userSettings);
        }
        stack.register(directory::syncStores);
        Admin admin = cluster.createAdmin();
        stack.register(() -> admin.close(Duration.ZERO));

        LexiconOpener opener = LexiconOpener.createTopics(directory, cluster, admin, mode);
        LocalReplica localReplica = stack.register(opener.openReplica());
        Manifest manifest = localReplica.store().findManifest();
        cluster = opener.getCluster();
        if (manifest != null) {
            directory.saveManifest(manifest, localReplica.store());
            cluster = cluster.withSettings(RankingSettingsPolicy.resolve(manifest, userSettings, mode, directory));
        }
        directory.writeConnection(connection);
        return new InstanceResources(
                stack,
                directory,
                connection,
                userSettings,
                cluster,
                publicAddress,
                opener.getTopics(),
                requireNonNull(directory.findStoresId()),
                localReplica);
    }

    ReplicaStore replica() {
        return localReplica.store();
    }

    @Override
    public void close() {
        stack.close();
    }
}
