package org.lexstream.upgrade;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.lexstream.config.Manifest;
import org.lexstream.config.Manifest.UpgradeState;
import org.lexstream.config.Settings;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last part of an upgrade or a recovery: waits until a running topology has replayed the input and published every list. */
public final class InputReplay {
    private static final Logger LOG = LoggerFactory.getLogger(InputReplay.class);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(5);

    private final LexiconClient client;
    private final String activity;
    private long nextLogAtNanos = System.nanoTime() + LOG_INTERVAL.toNanos();

    public InputReplay(LexiconClient client) {
        this.client = client;
        Manifest manifest = requireNonNull(client.getReplica().findManifest());
        activity = manifest.getUpgradeState() == UpgradeState.RECOVERING ? "recovery" : "upgrade";
    }

    /** Whether {@code replica} belongs to a lexicon whose upgrade or recovery is not complete. */
    public static boolean isPending(ReplicaReader replica) {
        Manifest manifest = replica.findManifest();
        return manifest != null && manifest.getUpgradeState() != UpgradeState.NONE;
    }

    /** Requests a full refresh, and clears the upgrade state once it is published. Any number of instances may. */
    public void awaitCompletion() throws InterruptedException {
        LOG.info("{}: replaying the input topics", activity);
        client.awaitPublished(client.requestRefresh(), this::maybeLogProgress);
        ReplicaReader replica = client.getReplica();
        client.writeManifest(requireNonNull(replica.findManifest()).withUpgradeState(UpgradeState.NONE));
        client.awaitCondition(() -> !isPending(replica), () -> {});
        LOG.info("{}: complete, with {} documents", activity, countDocuments());
    }

    private void maybeLogProgress() {
        if (System.nanoTime() - nextLogAtNanos < 0) {
            return;
        }
        nextLogAtNanos = System.nanoTime() + LOG_INTERVAL.toNanos();
        RefreshStatus status = client.getReplica().getRefreshStatus();
        if (status.state() == RefreshStatus.State.RANKING) {
            client.getReplica()
                    .findIncompletePhase(
                            status.round(), client.getCluster().settings().get(Settings.PARTITIONS))
                    .ifPresent(phase -> LOG.info("{}: computing {}", activity, phase.getDisplayName()));
        } else {
            LOG.info("{}: {} documents replayed", activity, countDocuments());
        }
    }

    private long countDocuments() {
        LongAdder count = new LongAdder();
        client.getReplica().getTable(Tables.INGESTION_STATS).forEach((_, stats) -> count.add(stats.documents()));
        return count.sum();
    }
}
