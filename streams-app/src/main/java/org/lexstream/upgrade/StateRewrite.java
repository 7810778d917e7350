package org.lexstream.upgrade;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Manifest;
import org.lexstream.config.Manifest.UpgradeState;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.ServiceException;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rewrites the internal topics in place, so that the topology can replay its input: after an earlier format
 * ({@link FormatUpgrade}) or after a loss of state ({@link Recovery}). It neither creates nor deletes a topic, and needs
 * only the ACLs of the service.
 *
 * <ol>
 *   <li>Set the manifest to a state in which no topology runs.
 *   <li>Run the steps of the upgrade or the recovery.
 *   <li>In one transaction, reset the offsets of the consumer group and set the manifest to the state of the replay.
 * </ol>
 *
 * After a crash the next process starts again at step 1.
 */
public final class StateRewrite implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateRewrite.class);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
    private static final Duration INITIAL_TAKEOVER_DELAY = Duration.ofMinutes(2);

    private final KafkaCluster cluster;
    private final TopicAdmin topics;
    private final PartitionReader reader;
    private @Nullable Manifest manifest;
    private @Nullable Manifest damagedManifest;
    private Map<String, byte[]> inventoryRows = Map.of();
    private long manifestReadOffset;

    /** Reads one partition of the shared topic. {@code cluster} carries the user's settings and the actual partition count. */
    public StateRewrite(KafkaCluster cluster, TopicAdmin topics) {
        this.cluster = cluster;
        this.topics = topics;
        this.reader = new PartitionReader(cluster);
    }

    /** Returns the manifest on the shared topic, or null if there is none. */
    public @Nullable Manifest getManifest() {
        readManifest(IsolationLevel.READ_COMMITTED);
        return manifest;
    }

    /** Makes a recovery pending, until any process has begun a later generation than that of {@code damaged}. Its settings apply if the shared topic has none.
     *
     * @param savedInventory rows of {@link Tables#INVENTORY_FILES} that the shared topic may have lost
     */
    public void requestRecovery(Manifest damaged, Map<String, byte[]> savedInventory) {
        damagedManifest = damaged;
        inventoryRows = savedInventory;
    }

    /** Whether the topics must be rewritten before a topology runs. */
    public boolean isPending() {
        return isPending(IsolationLevel.READ_COMMITTED);
    }

    private boolean isPending(IsolationLevel isolationLevel) {
        readManifest(isolationLevel);
        if (manifest == null) {
            return damagedManifest != null;
        }
        return manifest.getUpgradeState().isRewriting()
                || (damagedManifest != null && damagedManifest.getGeneration().equals(manifest.getGeneration()));
    }

    /** Reads up to the end offset for {@code isolationLevel}; {@code READ_UNCOMMITTED} waits for open transactions. */
    private void readManifest(IsolationLevel isolationLevel) {
        TopicPartition partition = new TopicPartition(cluster.getTopicName(Topic.SHARED), 0);
        long endOffset = requireNonNull(topics.fetchOffsets(List.of(Topic.SHARED), OffsetSpec.latest(), isolationLevel)
                .get(partition));
        reader.read(partition, manifestReadOffset, endOffset, record -> {
            if (record.value() != null && Tables.MANIFEST.ownsKey(record.key())) {
                manifest = Manifest.read(record.value());
            }
        });
        manifestReadOffset = Math.max(manifestReadOffset, endOffset);
    }

    private boolean isUpgrade() {
        return manifest != null && manifest.getUpgradeState() == UpgradeState.CONVERTING;
    }

    /** Waits briefly for the consumer group to become empty, and throws {@link ServiceException} if it does not. */
    public void checkNoInstanceRuns() throws InterruptedException {
        List<String> members = topics.listGroupMembers();
        Duration sessionTimeout = Duration.ofMillis((Integer) ConfigDef.parseType(
                "session.timeout.ms",
                cluster.settings()
                        .getKafkaSettings()
                        .getOrDefault(
                                "session.timeout.ms", Integer.toString(KafkaCluster.STREAMS_SESSION_TIMEOUT_MILLIS)),
                ConfigDef.Type.INT));
        long deadlineNanos = System.nanoTime() + sessionTimeout.multipliedBy(2).toNanos();
        // Once another process has completed the rewrite, the members are instances that have started since.
        while (!members.isEmpty() && isPending()) {
            if (System.nanoTime() - deadlineNanos > 0) {
                String cause = isUpgrade()
                        ? "must be upgraded to format %d, but instances of an earlier release"
                                .formatted(Manifest.FORMAT)
                        : "must be recovered from its input topics, but other instances";
                throw new ServiceException(
                        "this lexicon %s are in the consumer group %s: %s. Stop them all, and run the command again"
                                .formatted(cause, cluster.getApplicationId(), String.join(", ", members)));
            }
            Thread.sleep(POLL_INTERVAL);
            members = topics.listGroupMembers();
        }
    }

    /**
     * Returns once this process or another has rewritten the topics. Of several concurrent processes the last to start
     * does the work. The others take over if it is not done after a delay, which doubles so that one of them finishes.
     */
    public void run() throws InterruptedException {
        Duration takeoverDelay = INITIAL_TAKEOVER_DELAY;
        while (isPending()) {
            String activity = isUpgrade() ? "upgrade" : "recovery";
            try {
                runSteps();
            } catch (KafkaException e) {
                if (ExceptionUtils.stream(e).noneMatch(StateRewrite::isFencingError)) {
                    throw new ServiceException(
                            "the %s stopped, and the next command resumes it: %s"
                                    .formatted(activity, cluster.describeFailure(ExceptionUtils.getRootCause(e))),
                            e);
                }
                LOG.info("{}: another process has taken over; waiting for it", activity);
                awaitCompletion(takeoverDelay);
                takeoverDelay = takeoverDelay.multipliedBy(2);
            }
        }
    }

    private static boolean isFencingError(Throwable failure) {
        return failure instanceof ProducerFencedException
                || failure instanceof InvalidProducerEpochException
                || failure instanceof InvalidTxnStateException;
    }

    private void awaitCompletion(Duration timeout) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        while (isPending() && System.nanoTime() - deadlineNanos < 0) {
            Thread.sleep(POLL_INTERVAL);
        }
    }

    private void runSteps() {
        // Rejects a conflicting setting, or a serde that cannot be loaded, before anything is written.
        TopicCodec codec = new TopicCodec(getCurrentManifest().mergeWith(cluster.settings()));
        try (var _ = codec.codec();
                TransactionalWriter writer = new TransactionalWriter(cluster)) {
            writer.fencePreviousWriter();
            if (!isPending(IsolationLevel.READ_UNCOMMITTED)) {
                return;
            }
            boolean isUpgrade = isUpgrade();
            Manifest current = getCurrentManifest();
            if (isUpgrade) {
                LOG.info(
                        "upgrading the lexicon to format {}; if interrupted, the next command resumes",
                        Manifest.FORMAT);
            } else {
                LOG.info("recovery: resetting the internal topics; if interrupted, the next command resumes");
                current = current.withNewGeneration();
                inventoryRows.forEach(
                        (key, chunk) -> writer.writeRow(Topic.SHARED, 0, Tables.INVENTORY_FILES, key, chunk));
            }
            writer.writeManifest(
                    current.withUpgradeState(isUpgrade ? UpgradeState.CONVERTING : UpgradeState.DISCARDING));
            writer.commit();

            RewriteContext context =
                    new RewriteContext(cluster, topics, new TopicSnapshot(cluster, topics, reader), writer, codec);
            Map<TopicPartition, Long> replayOffsets = isUpgrade ? FormatUpgrade.run(context) : Recovery.run(context);
            writer.writeManifest(
                    current.withUpgradeState(isUpgrade ? UpgradeState.REPLAYING : UpgradeState.RECOVERING));
            writer.commit(replayOffsets);
            // The commit is visible once its markers are written.
            readManifest(IsolationLevel.READ_UNCOMMITTED);
        }
    }

    private Manifest getCurrentManifest() {
        return manifest != null ? manifest : requireNonNull(damagedManifest);
    }

    @Override
    public void close() {
        reader.close();
    }
}
