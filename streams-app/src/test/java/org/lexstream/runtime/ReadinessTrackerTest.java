package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.lexstream.kafka.ConsumerLag;

class ReadinessTrackerTest {
    private static final TopicPartition ASSIGNED_PARTITION = new TopicPartition("sentences", 0);

    private final ReadinessTracker readiness = new ReadinessTracker(Duration.ofSeconds(60));

    private void recordLag(long seconds, TopicPartition partition, long offset) {
        readiness.recordSample(
                seconds * 1000,
                true,
                new ConsumerLag(Map.of(partition, new ConsumerLag.PartitionLag(offset, 0, 5))),
                Set.of(ASSIGNED_PARTITION));
    }

    @Test
    void instanceIsNotReadyBeforeTasksRun() {
        readiness.recordSample(0, false, ConsumerLag.NONE, Set.of());
        assertThat(readiness.findUnreadyReason(0)).get().asString().startsWith("starting");
    }

    @Test
    void lagWithoutCommitIsUnreadyUntilOffsetAdvances() {
        recordLag(0, ASSIGNED_PARTITION, 7);
        recordLag(59, ASSIGNED_PARTITION, 7);
        assertThat(readiness.findUnreadyReason(59_000)).isEmpty();
        recordLag(61, ASSIGNED_PARTITION, 7);
        assertThat(readiness.findUnreadyReason(61_000)).get().asString().contains("sentences-0", "61 s");
        recordLag(63, ASSIGNED_PARTITION, 8);
        assertThat(readiness.findUnreadyReason(63_000)).isEmpty();
    }

    @Test
    void lagOnUnassignedPartitionIsIgnored() {
        recordLag(0, new TopicPartition("sentences", 1), 7);
        recordLag(100, new TopicPartition("sentences", 1), 7);
        assertThat(readiness.findUnreadyReason(100_000)).isEmpty();
    }

    @Test
    void rebalanceIsUnreadyOnlyAfterTimeout() {
        readiness.recordSample(0, true, ConsumerLag.NONE, Set.of(ASSIGNED_PARTITION));
        readiness.recordSample(30_000, false, ConsumerLag.NONE, Set.of());
        assertThat(readiness.findUnreadyReason(30_000)).isEmpty();
        assertThat(readiness.findUnreadyReason(61_000)).isPresent();
    }
}
