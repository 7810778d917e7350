package org.lexstream.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Settings;
import org.lexstream.kafka.ConsumerLag;
import org.lexstream.kafka.RejectedTopicRoller;
import org.lexstream.kafka.SegmentRoller;
import org.lexstream.kafka.ServiceException;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaViews;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Samples the consumer lag and the readiness of one instance, purges the transit topics and rolls idle segments. Logs
 * once when Kafka becomes unreachable and once when it recovers. One thread calls {@link #takeSample}; any may read.
 */
public final class InstanceMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(InstanceMonitor.class);
    private static final Duration COMMAND_OUTAGE_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration CATCH_UP_RECORD_INTERVAL = Duration.ofHours(1);

    /** Live input is committed sooner. */
    private static final Duration MIN_BACKLOG_AGE = Duration.ofSeconds(5);

    private static final int SAMPLES_PER_RESTORE_LOG = 5;

    private final InstanceResources resources;
    private final KafkaStreams streams;
    private final ReplicaViews views;
    private final boolean isLongRunning;
    private final ReadinessTracker readiness;
    private final RestoreProgressListener restoreProgress = new RestoreProgressListener();
    private final RefreshStallDetector stallDetector;
    private final SegmentRoller segmentRoller;
    private final RejectedTopicRoller rejectedTopicRoller;
    private long catchUpRecordedAtMillis = System.currentTimeMillis();
    private @Nullable Consumer<byte[], byte[]> probeConsumer;
    private volatile ConsumerLag lag = ConsumerLag.NONE;
    private volatile @Nullable String kafkaError;
    private volatile boolean isWarmingUp;
    private long lastResponseAtMillis = System.currentTimeMillis();
    private long restoreSampleCount;

    InstanceMonitor(
            InstanceResources resources,
            KafkaStreams streams,
            ReplicaViews views,
            TopicCodec codec,
            boolean isLongRunning) {
        this.resources = resources;
        this.streams = streams;
        this.views = views;
        this.isLongRunning = isLongRunning;
        readiness = new ReadinessTracker(resources.cluster().settings().get(Settings.READY_TIMEOUT));
        stallDetector = new RefreshStallDetector(resources.cluster().settings().get(Settings.READY_TIMEOUT));
        segmentRoller = new SegmentRoller(resources.cluster(), resources.topics());
        rejectedTopicRoller = new RejectedTopicRoller(resources.cluster(), resources.topics(), codec);
        streams.setGlobalStateRestoreListener(restoreProgress);
    }

    /** Throws if this is a single command and Kafka has failed for {@link #COMMAND_OUTAGE_TIMEOUT}; a service keeps retrying. */
    synchronized void takeSample() {
        try {
            Map<TopicPartition, Long> committedOffsets = resources.topics().fetchCommittedOffsets();
            if (isLongRunning) {
                lag = ConsumerLag.measure(resources.topics(), committedOffsets, this::getProbeConsumer);
                readiness.recordSample(
                        System.currentTimeMillis(),
                        streams.state() == KafkaStreams.State.RUNNING,
                        lag,
                        getAssignedPartitions());
            }
            resources.topics().purgeConsumedRecords(committedOffsets);
            RefreshStatus status = resources.replica().getRefreshStatus();
            long nowMillis = System.currentTimeMillis();
            stallDetector.recordSample(
                    nowMillis,
                    new RefreshStallDetector.Position(
                            status.round(),
                            status.state(),
                            streamValues(Tables.REFRESH_HEARTBEATS).sum()),
                    () -> ConsumerLag.measure(resources.topics(), committedOffsets, this::getProbeConsumer)
                                    .getAge(nowMillis)
                                    .compareTo(MIN_BACKLOG_AGE)
                            > 0);
            segmentRoller.rollIdleSegments(status.completedAtMillis(), nowMillis);
            rejectedTopicRoller.rollIfDue(
                    streamValues(Tables.REJECTION_ERASURES).max().orElse(0), nowMillis);
            recordCatchUp(nowMillis);
            lastResponseAtMillis = System.currentTimeMillis();
            recordKafkaError(null);
        } catch (ServiceException | KafkaException e) {
            long outageMillis = System.currentTimeMillis() - lastResponseAtMillis;
            if (!isLongRunning && outageMillis > COMMAND_OUTAGE_TIMEOUT.toMillis()) {
                throw e;
            }
            if (!Thread.currentThread().isInterrupted()) {
                recordKafkaError(Objects.toString(e.getMessage(), e.toString()));
            }
        }
        logRestoreProgress();
    }

    private LongStream streamValues(TableDefinition<String, Long> table) {
        LongStream.Builder values = LongStream.builder();
        resources.replica().getTable(table).forEach((_, value) -> values.add(value));
        return values.build();
    }

    /** Records the time of the previous call, which leaves the replica one interval to have caught up with it. */
    private void recordCatchUp(long nowMillis) {
        if (!resources.cluster().isEmbedded()
                && nowMillis - catchUpRecordedAtMillis > CATCH_UP_RECORD_INTERVAL.toMillis()) {
            resources.dataDirectory().recordCatchUp(catchUpRecordedAtMillis);
            catchUpRecordedAtMillis = nowMillis;
        }
    }

    private void recordKafkaError(@Nullable String error) {
        if (error != null && kafkaError == null) {
            LOG.warn("{}. No record is lost; retrying", error);
        } else if (error == null && kafkaError != null) {
            LOG.info("Kafka is reachable again");
        }
        kafkaError = error;
    }

    /** A restoration that starts and ends between two samples is not logged. */
    private void logRestoreProgress() {
        long remainingRecords = restoreProgress.getRemainingRecords();
        if (remainingRecords > 0) {
            if (restoreSampleCount % SAMPLES_PER_RESTORE_LOG == 0) {
                LOG.info("restoring stores from Kafka: about {} records remain", remainingRecords);
            }
            restoreSampleCount++;
        } else if (restoreSampleCount > 0) {
            LOG.info("the stores are restored");
            restoreSampleCount = 0;
        }
    }

    private Consumer<byte[], byte[]> getProbeConsumer() {
        if (probeConsumer == null) {
            probeConsumer = resources.cluster().createProbeConsumer();
        }
        return probeConsumer;
    }

    private Set<TopicPartition> getAssignedPartitions() {
        return streams.metadataForLocalThreads().stream()
                .flatMap(thread -> thread.activeTasks().stream())
                .flatMap(task -> task.topicPartitions().stream())
                .collect(Collectors.toSet());
    }

    /** Returns empty if this instance is ready. */
    public Optional<String> findUnreadyReason() {
        return readiness
                .findUnreadyReason(System.currentTimeMillis())
                .or(() -> isIndexLoaded() ? Optional.empty() : Optional.of("starting: loading the index"))
                .or(() -> isWarmingUp ? Optional.of("starting: warming up look-ups") : Optional.empty())
                .or(stallDetector::findStall)
                .map(error -> kafkaError == null ? error : error + "; " + kafkaError);
    }

    public boolean isIndexLoaded() {
        return views.isLoaded();
    }

    /** The instance is not ready while its HTTP server warms up. */
    public void setWarmingUp(boolean isWarmingUp) {
        this.isWarmingUp = isWarmingUp;
    }

    /** Returns the lag of the whole consumer group at the last sample. */
    public ConsumerLag getLag() {
        return lag;
    }

    public boolean isKafkaReachable() {
        return kafkaError == null;
    }

    /** Estimates the changelog records that this instance must read before all its tasks run. */
    public long getRemainingRestoreRecords() {
        return restoreProgress.getRemainingRecords();
    }

    /** Returns the memory used by all RocksDB stores. */
    public long getStoreMemoryBytes() {
        return resources.localReplica().memory().getUsedBytes();
    }

    public long getFreeDiskBytes() {
        return resources.dataDirectory().getFreeBytes();
    }

    /** Returns the live metrics of Kafka Streams and of its clients. */
    public List<Metric> getStreamsMetrics() {
        return List.copyOf(streams.metrics().values());
    }

    @Override
    public synchronized void close() {
        if (probeConsumer != null) {
            probeConsumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
