package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.LogLossDetector;
import org.lexstream.kafka.ServiceException;
import org.lexstream.lexicon.LexiconAdmin;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.upgrade.InputReplay;
import org.slf4j.LoggerFactory;

/**
 * One command's access to a lexicon. It attaches to the service that runs on the data directory, if there is one, and
 * otherwise starts only what the command needs: the replica, the broker too, or a whole {@link LexiconInstance}.
 */
public final class LexiconSession implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Duration UPGRADE_POLL_INTERVAL = Duration.ofSeconds(1);

    private final LexiconReader reader;
    private final @Nullable LexiconClient client;
    private final ResourceStack resources;

    private LexiconSession(
            LexiconLocator locator, ReplicaReader replica, @Nullable LexiconClient client, ResourceStack resources) {

        this.reader = LexiconReader.forCommand(
                replica, locator.userSettings(), locator.dataDirectory().path());
        this.client = client;
        this.resources = resources;
    }

    /** Opens the replica for queries. Connects to Kafka only if the replica may be out of date, to upgrade or to recover. */
    public static LexiconSession openForQueries(LexiconLocator locator) throws IOException, InterruptedException {
        locator.checkLexiconExists();
        DataDirectory directory = locator.dataDirectory();
        ReplicaStore replica = openCurrentReplica(locator);
        for (int attempt = 0;
                replica == null && directory.readConnection() != null && directory.isLocked();
                attempt++) {
            checkOwnerFormat(directory);
            if (attempt == 0) {
                LoggerFactory.getLogger(LexiconSession.class)
                        .info("waiting for another process to open or upgrade {}", directory.path());
            }
            Thread.sleep(UPGRADE_POLL_INTERVAL);
            replica = openCurrentReplica(locator);
        }
        if (replica != null) {
            ResourceStack resources = new ResourceStack();
            return new LexiconSession(locator, resources.register(replica), null, resources);
        }
        InstanceResources resources = openUpgradedResources(locator);
        return new LexiconSession(locator, resources.replica(), null, resources.stack());
    }

    /** Opens the replica for queries if no process runs on it and a full refresh is certain to have no effect. */
    public static Optional<LexiconSession> openIfRefreshed(LexiconLocator locator) throws IOException {
        locator.checkLexiconExists();
        ReplicaStore replica = openCurrentReplica(locator);
        if (replica == null) {
            return Optional.empty();
        }
        ResourceStack resources = new ResourceStack();
        resources.register(replica);
        boolean isRefreshed = false;
        try {
            isRefreshed = !PendingWorkDetector.mayHaveWork(locator, replica);
            return isRefreshed ? Optional.of(new LexiconSession(locator, replica, null, resources)) : Optional.empty();
        } finally {
            if (!isRefreshed) {
                resources.close();
            }
        }
    }

    /** Returns null unless the replica on disk can answer without a connection to Kafka. */
    private static @Nullable ReplicaStore openCurrentReplica(LexiconLocator locator) {
        DataDirectory directory = locator.dataDirectory();
        boolean isUsable = directory.hasCurrentFormat()
                && ReplicaStore.exists(directory.getReplicaDirectory())
                && (locator.resolveConnection().isEmbedded() || directory.isLocked());
        if (!isUsable || hasLostWrites(directory)) {
            return null;
        }
        ReplicaStore replica = ReplicaStore.openForReading(directory.getReplicaDirectory());
        if (replica.findManifest() == null || InputReplay.isPending(replica)) {
            replica.close();
            return null;
        }
        return replica;
    }

    private static boolean hasLostWrites(DataDirectory directory) {
        return directory.findLockOwner() == null
                && new LogLossDetector(directory.getBrokerDirectory())
                        .findLoss()
                        .isPresent();
    }

    /** Runs the topology only if an upgrade or a recovery has yet to replay the input. */
    private static InstanceResources openUpgradedResources(LexiconLocator locator)
            throws IOException, InterruptedException {
        InstanceResources resources = InstanceResources.open(locator, OpenMode.READ);
        if (InputReplay.isPending(resources.replica())) {
            // The instance registers its components with the resources, and stops with them.
            LexiconInstance.start(resources, OpenMode.READ);
        }
        return resources;
    }

    private static void checkOwnerFormat(DataDirectory directory) {
        DataDirectory.LockOwner owner = directory.findLockOwner();
        if (owner != null && !directory.hasCurrentFormat()) {
            throw new ServiceException(
                    "%s is in use by a release with another stored format (pid %d). Stop that process, and run the command again"
                            .formatted(directory.path(), owner.pid()));
        }
    }

    /** Opens the topics for reading. Starts the embedded broker if no service runs, but not the topology. */
    public static LexiconSession openForConsuming(LexiconLocator locator) throws IOException, InterruptedException {
        locator.checkLexiconExists();
        DataDirectory.LockOwner owner = locator.dataDirectory().findLockOwner();
        if (owner != null && owner.isLongRunning()) {
            return attachToService(locator, owner, OpenMode.READ);
        }
        InstanceResources resources = openUpgradedResources(locator);
        LexiconClient client =
                resources.stack().register(new LexiconClient(resources.cluster(), resources.replica(), () -> {}));
        return new LexiconSession(locator, resources.replica(), client, resources.stack());
    }

    /** Opens the lexicon for input and requests. Starts an instance if no service runs on the data directory. */
    public static LexiconSession openForWriting(LexiconLocator locator, OpenMode mode)
            throws IOException, InterruptedException {
        if (!mode.createsLexicon()) {
            locator.checkLexiconExists();
        }
        DataDirectory.LockOwner owner = locator.dataDirectory().findLockOwner();
        if (owner != null && owner.isLongRunning()) {
            return attachToService(locator, owner, mode);
        }
        ResourceStack resources = new ResourceStack();
        LexiconClient client =
                resources.register(LexiconInstance.start(locator, mode)).getClient();
        return new LexiconSession(locator, client.getReplica(), client, resources);
    }

    /** Reads the replica that {@code owner} keeps current, and sends to its cluster. */
    private static LexiconSession attachToService(LexiconLocator locator, DataDirectory.LockOwner owner, OpenMode mode)
            throws InterruptedException {
        DataDirectory directory = locator.dataDirectory();
        checkOwnerFormat(directory);
        KafkaCluster cluster = locator.findClusterOf(owner)
                .orElseThrow(() -> new SettingException(
                        "the service on %s has http.token, which its broker requires too; pass the same setting to this command"
                                .formatted(directory.path())));
        Runnable checkService = () -> {
            if (!owner.equals(directory.findLockOwner())) {
                throw new ServiceException(
                        "the service on " + directory.path() + " has stopped; run the command again");
            }
        };
        ResourceStack resources = new ResourceStack();
        try {
            ReplicaStore replica = resources.register(ReplicaStore.openForReading(directory.getReplicaDirectory()));
            Settings settings = RankingSettingsPolicy.resolve(
                    awaitManifest(replica, checkService), cluster.settings(), mode, directory);
            LexiconClient client =
                    resources.register(new LexiconClient(cluster.withSettings(settings), replica, checkService));
            if (cluster.usesToken()) {
                cluster.checkLogin();
            }
            client.publishManifest();
            return new LexiconSession(locator, replica, client, resources);
        } catch (Throwable e) {
            resources.close();
            throw e;
        }
    }

    /** The manifest of a lexicon that was just created reaches the replica shortly after its service has started. */
    private static Manifest awaitManifest(ReplicaStore replica, Runnable checkService) throws InterruptedException {
        Manifest manifest = replica.findManifest();
        while (manifest == null) {
            checkService.run();
            Thread.sleep(POLL_INTERVAL);
            replica.catchUp();
            manifest = replica.findManifest();
        }
        return manifest;
    }

    public LexiconReader getReader() {
        return reader;
    }

    /** Not available in a session from {@link #openForQueries}. */
    public LexiconAdmin getAdmin() {
        return new LexiconAdmin(getClient(), reader);
    }

    /** Not available in a session from {@link #openForQueries}. */
    public LexiconClient getClient() {
        return requireNonNull(client, "the session was opened for queries only");
    }

    @Override
    public void close() {
        resources.close();
    }
}
