package org.lexstream.runtime;

import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.Annotator;
import org.lexstream.annotation.LazyAnnotator;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.ServiceException;
import org.lexstream.lexicon.LexiconAdmin;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.synonyms.SynonymDeliveryConfig;
import org.lexstream.synonyms.SynonymTargetStatus;
import org.lexstream.topology.LexiconTopology;
import org.lexstream.topology.support.ProcessorDependencies;
import org.lexstream.upgrade.InputReplay;

/**
 * The composition root: one running instance of a lexicon. It creates the topology, the replica thread, the monitor and
 * the two facades on top of {@link InstanceResources}, and stops them in reverse order. Thread-safe.
 */
public final class LexiconInstance implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(2);
    private static final Duration DISK_CHECK_INTERVAL = Duration.ofMillis(250);

    private final InstanceResources resources;
    private final OpenMode mode;
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final LexiconClient client;
    private final ReplicaViews views;

    private final KafkaStreams streams;
    private final InstanceMonitor monitor;
    private final LexiconReader reader;
    private final LexiconAdmin admin;
    private volatile @Nullable SynonymWorker synonymWorker;

    private LexiconInstance(InstanceResources resources, OpenMode mode) {
        this.resources = resources;
        this.mode = mode;
        KafkaCluster cluster = resources.cluster();
        client = registerResource(new LexiconClient(cluster, resources.replica(), this::checkHealthy));
        views = new ReplicaViews(resources.replica(), cluster.settings());
        ProcessorDependencies dependencies = new ProcessorDependencies(
                resources.lexiconId(),
                views,
                client.getCodec(),
                LazyAnnotator.getShared(views.getSettings().get(Settings.LANGUAGE)),
                InstantSource.system());
        streams = new KafkaStreams(
                LexiconTopology.build(dependencies),
                StreamsConfiguration.buildProperties(resources, mode),
                new StreamsClientSupplier());
        // Covers a failure before startComponents has registered the orderly shutdown.
        registerResource(() -> streams.close(Duration.ZERO));
        streams.setUncaughtExceptionHandler(new StreamsFailureHandler(failure::complete));
        monitor = registerResource(
                new InstanceMonitor(resources, streams, views, client.getCodec(), mode.isLongRunning()));
        reader = LexiconReader.forInstance(views);
        admin = new LexiconAdmin(client, reader);
    }

    /** Returns once the replica answers queries, which is after any upgrade or recovery. The topology starts in the background. */
    public static LexiconInstance start(LexiconLocator locator, OpenMode mode)
            throws IOException, InterruptedException {
        return start(InstanceResources.open(locator, mode), mode);
    }

    /** Takes ownership of {@code resources}, and closes them if the start fails. */
    static LexiconInstance start(InstanceResources resources, OpenMode mode) throws InterruptedException {
        try {

            LexiconInstance instance = new LexiconInstance(resources, mode);
            instance.startComponents();
            return instance;
        } catch (Throwable e) {
            resources.close();
            throw e;
        }
    }

    private void startComponents() throws InterruptedException {
        DataDirectory directory = resources.dataDirectory();
        boolean isNewLexicon = resources.replica().findManifest() == null;
        client.publishManifest();
        if (isNewLexicon || mode == OpenMode.SERVE) {
            RankingSettingsPolicy.saveBaseline(resources.userSettings(), directory);
        }
        if (mode == OpenMode.SERVE) {
            resources.replica().optimizeForLookups();
        }
        registerResource(views.getConcepts().start(directory.path()));
        registerResource(new CorpusIndexUpdater(resources.replica(), failure::complete));
        registerResource(ReplicaUpdater.start(
                resources.localReplica().consumer(),
                views,
                manifest -> directory.saveManifest(manifest, resources.replica()),
                failure::complete));
        // A recovery needs the saved manifest, so nothing is processed or acknowledged before it exists.
        client.awaitCondition(() -> directory.readSavedManifest() != null, () -> {});
        registerResource(this::stopStreams);
        maybeStartStreams();
        schedulePeriodically(SAMPLE_INTERVAL, () -> {
            monitor.takeSample();
            maybeStartStreams();
        });
        if (mode.isLongRunning()) {
            schedulePeriodically(
                    SAMPLE_INTERVAL, registerResource(new WithdrawnTextPurger(resources, streams))::purgeIfDue);
        }
        schedulePeriodically(DISK_CHECK_INTERVAL, directory::checkFreeDiskSpace);
        if (InputReplay.isPending(resources.replica())) {
            new InputReplay(client).awaitCompletion();
        }
        directory.writeLockOwner(new DataDirectory.LockOwner(
                ProcessHandle.current().pid(),
                mode.isLongRunning(),
                resources.cluster().bootstrapServers(),
                resources.cluster().usesToken()));
    }

    /**
     * Starts the topology unless it runs already. On a user's cluster a command leaves the work to the instances in the
     * consumer group, if there are any, which avoids a rebalance.
     */
    private void maybeStartStreams() {
        if (streams.state() != KafkaStreams.State.CREATED) {
            return;
        }
        boolean alwaysJoins = resources.connection().isEmbedded() || mode == OpenMode.SERVE;
        if (alwaysJoins || (monitor.isKafkaReachable() && !hasOtherGroupMembers())) {
            streams.start();
        }
    }

    private boolean hasOtherGroupMembers() {
        String instanceId = resources.connection().instanceId();
        return resources.topics().listGroupMembers().stream().anyMatch(member -> !member.startsWith(instanceId));
    }

    private void stopStreams() {
        client.getCodec().codec().stopWaiting();
        if (!streams.close(CloseOptions.timeout(CLOSE_TIMEOUT)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP))) {
            throw new ResourceStack.StillInUseException(
                    "the stream threads did not stop within %d s".formatted(CLOSE_TIMEOUT.toSeconds()));
        }
        if (!resources.connection().isEmbedded() && monitor.isKafkaReachable()) {
            // If the broker later expires the group's offsets, no consumed record is left to be read twice.
            resources.topics().purgeConsumedRecords(resources.topics().fetchCommittedOffsets());
        }
    }

    /** Runs {@code task} on its own thread until the instance closes. Anything that it throws fails the instance. */
    private void schedulePeriodically(Duration interval, Runnable task) {
        ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
        registerResource(executor::shutdownNow);
        Runnable guardedTask = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                failure.complete(e);
            }
        };
        var _ = executor.scheduleWithFixedDelay(
                guardedTask, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Polls feeds until the instance closes. {@code connectorConfig} is from {@link FeedWorker#buildConnectorConfig}. */
    public void startFeedWorker(Map<String, String> connectorConfig) {
        Annotator.requireModels(resources.cluster().settings().get(Settings.LANGUAGE));
        registerResource(
                FeedWorker.start(resources.cluster(), resources.dataDirectory(), connectorConfig, failure::complete));
    }

    /** Keeps the targets of {@code config} current until the instance closes. */
    public void startSynonymWorker(SynonymDeliveryConfig config) {
        synonymWorker =
                registerResource(new SynonymWorker(client, config, resources.dataDirectory(), failure::complete));
    }

    public List<SynonymTargetStatus> getSynonymTargets() {
        SynonymWorker worker = synonymWorker;
        return worker == null ? List.of() : worker.getStatuses();
    }

    /** Throws {@link ServiceException} if the instance has failed. */
    public void checkHealthy() {
        if (!failure.isDone()) {
            return;
        }
        // A full disk surfaces as many different errors, so it is diagnosed first.
        resources.dataDirectory().checkFreeDiskSpace();
        Throwable cause = failure.join();
        if (cause instanceof ServiceException serviceException) {
            throw serviceException;
        }
        String reason = switch (ExceptionUtils.getRootCause(cause)) {
            case FencedInstanceIdException _ ->
                "another process runs on a copy of %s. Start each instance on its own, initially empty, data directory"
                        .formatted(resources.dataDirectory().path());
            case ConfigException invalidConfig -> invalidConfig.getMessage();
            case ApiException kafkaError -> resources.cluster().describeFailure(kafkaError);
            case Throwable other -> other.toString();
        };
        throw new ServiceException("the service stopped, and no record in Kafka is lost: " + reason, cause);
    }

    /** Blocks until the instance fails, and then throws as {@link #checkHealthy} does. */
    public void awaitFailure() {
        failure.join();
        checkHealthy();
    }

    public LexiconReader getReader() {
        return reader;
    }

    public LexiconAdmin getAdmin() {
        return admin;
    }

    public LexiconClient getClient() {
        return client;
    }

    /** Returns the bootstrap servers for users' producers and subscribers. */
    public String getPublicAddress() {
        return resources.publicAddress();
    }

    public DataDirectory getDataDirectory() {
        return resources.dataDirectory();
    }

    public InstanceMonitor getMonitor() {
        return monitor;
    }

    /** Closes {@code resource} with the instance, before everything that was registered earlier. */
    public <T extends AutoCloseable> T registerResource(T resource) {
        return resources.stack().register(resource);
    }

    /** Commits, leaves the consumer group and releases the data directory. Idempotent. */
    @Override
    public void close() {
        resources.close();
    }
}
