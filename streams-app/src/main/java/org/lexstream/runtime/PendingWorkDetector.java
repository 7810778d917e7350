package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.StoppedLog;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.topology.support.DatedKeyQueue;

/** Decides from the files of a stopped lexicon whether a full refresh could change anything. It starts no broker. */
final class PendingWorkDetector {
    private static final List<Topic> BARRIER_TOPICS =
            List.of(Topic.ARTICLES, Topic.SENTENCES, Topic.DEFINITIONS, Topic.CURATION);

    private PendingWorkDetector() {}

    /** Returns false only if a refresh with the settings of {@code locator} is certain to have no effect. */
    static boolean mayHaveWork(LexiconLocator locator, ReplicaReader replica) throws IOException {
        DataDirectory directory = locator.dataDirectory();
        if (directory.isLocked() || !Files.exists(directory.getStateDirectory())) {
            return true;
        }
        Manifest manifest = requireNonNull(replica.findManifest());
        Settings settings = manifest.mergeWith(locator.resolveUserSettings());
        RefreshStatus status = replica.getRefreshStatus();
        // The files of a custom inventory may have been edited. Keys are purged once a day. The last barrier may
        // be that of a count request, which does not move the retention window.
        if (!status.exact()
                || status.settingsDigest() != manifest.withSettings(settings).computeDigest()
                || !settings.get(Settings.INVENTORY).isEmpty()
                || settings.get(Settings.RETENTION).isPresent()
                || DatedKeyQueue.toDay(status.completedAtMillis()) != DatedKeyQueue.toDay(System.currentTimeMillis())
                || replica.getCorpusIndex().countPendingChanges(1) > 0) {
            return true;
        }
        KafkaCluster cluster = KafkaCluster.ofEmbedded("", settings);
        StoppedLog log = new StoppedLog(directory.getBrokerDirectory());
        for (TopicPartition partition : cluster.getPartitions(BARRIER_TOPICS)) {
            if (!(log.findEnd(partition).map(StoppedLog.End::message).orElse(null)
                            instanceof ControlMessage.Barrier barrier)
                    || barrier.round() != status.round()) {
                return true;
            }
        }
        for (TopicPartition partition : cluster.getPartitions(Topic.REPLICATED)) {
            long position = replica.getTable(Tables.REPLICA_POSITIONS).getOrDefault(partition.toString(), 0L);
            if (log.findEnd(partition)
                    .filter(end -> end.nextOffset() <= position)
                    .isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
