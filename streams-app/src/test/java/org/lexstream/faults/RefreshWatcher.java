package org.lexstream.faults;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;

/** Follows the status and the watermarks on the replicated topics, to tell which stage a full refresh is in. */
final class RefreshWatcher implements AutoCloseable {
    private static final String COUNTING = "counting";
    /** Counting, then each {@link RefreshPhase}. */
    static final List<String> STAGES = Stream.concat(
                    Stream.of(COUNTING), Stream.of(RefreshPhase.values()).map(RefreshPhase::getDisplayName))
            .toList();

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final int partitionCount;
    private final Map<Watermark.Key, Long> watermarks = new HashMap<>();
    RefreshStatus status = RefreshStatus.INITIAL;

    RefreshWatcher(KafkaCluster cluster) {
        partitionCount = cluster.settings().get(Settings.PARTITIONS);
        consumer = cluster.createConsumer();
        consumer.assign(cluster.getPartitions(Topic.REPLICATED));
    }

    /** Returns the number of records read. */
    int poll() {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(50));
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (Tables.REFRESH_STATUS.ownsKey(record.key())) {
                status = Objects.requireNonNullElse(
                        Tables.REFRESH_STATUS.decodeValue(record.value()), RefreshStatus.INITIAL);
            } else if (Tables.WATERMARKS.ownsKey(record.key())) {
                watermarks.compute(
                        Tables.WATERMARKS.decodeKey(record.key()),
                        (_, _) -> Tables.WATERMARKS.decodeValue(record.value()));
            }
        }
        return records.count();
    }

    /** Reads until a poll returns nothing new, or for at most a second. */
    void catchUp() {
        long deadlineNanos = System.nanoTime() + Duration.ofSeconds(1).toNanos();
        while (poll() > 0 && System.nanoTime() - deadlineNanos < 0) {}
    }

    /** Returns a number that grows with each round, and with each stage within it. */
    long getPosition() {
        int stageIndex = STAGES.indexOf(getStage());
        return status.round() * (STAGES.size() + 1) + (stageIndex < 0 ? STAGES.size() : stageIndex);
    }

    /** Returns the first stage that has not committed on every task, or "idle". */
    String getStage() {
        return switch (status.state()) {
            case IDLE -> "idle";
            case COUNTING -> COUNTING;
            case RANKING ->
                Stream.of(RefreshPhase.values())
                        .filter(phase -> phase.getWatermark().listKeys(partitionCount).stream()
                                .anyMatch(key -> watermarks.getOrDefault(key, 0L) < status.round()))
                        .map(RefreshPhase::getDisplayName)
                        .findFirst()
                        .orElse("idle");
        };
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
