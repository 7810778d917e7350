package org.lexstream.runtime;

import static org.apache.kafka.streams.processor.internals.assignment.StreamsAssignmentProtocolVersions.LATEST_SUPPORTED_VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.assignment.ProcessId;
import org.apache.kafka.streams.processor.internals.assignment.SubscriptionInfo;
import org.junit.jupiter.api.Test;

class InterleavingAssignorTest {
    private final ProcessId instance = ProcessId.randomProcessId();

    /** The offset sum of each task is 100 plus its partition. */
    private static Subscription createSubscription(ProcessId processId, boolean ownsPartitions, String... tasks) {
        Map<TaskId, Long> offsetSums =
                Stream.of(tasks).map(TaskId::parse).collect(Collectors.toMap(id -> id, id -> 100L + id.partition()));
        SubscriptionInfo info = new SubscriptionInfo(
                LATEST_SUPPORTED_VERSION, LATEST_SUPPORTED_VERSION, processId, null, offsetSums, (byte) 1, 0, Map.of());
        return new Subscription(
                List.of("topic"), info.encode(), ownsPartitions ? List.of(new TopicPartition("topic", 0)) : List.of());
    }

    private static List<String> listTasks(Subscription subscription) {
        return SubscriptionInfo.decode(subscription.userData()).taskOffsetSums().entrySet().stream()
                .map(Object::toString)
                .sorted()
                .toList();
    }

    @Test
    void tasksThatOneThreadReportsAreInterleavedWithinItsInstance() {
        Map<String, Subscription> result = InterleavingAssignor.interleaveTasks(Map.of(
                "a-1", createSubscription(instance, false),
                "a-2", createSubscription(instance, false, "0_0", "0_1", "1_0", "1_1"),
                "b-1", createSubscription(ProcessId.randomProcessId(), false, "2_0")));

        assertThat(listTasks(result.get("a-1"))).containsExactly("0_0=100", "1_0=100");
        assertThat(listTasks(result.get("a-2"))).containsExactly("0_1=101", "1_1=101");
        assertThat(listTasks(result.get("b-1"))).containsExactly("2_0=100");
    }

    @Test
    void threadsThatAllOwnPartitionsKeepTheirTasks() {
        Map<String, Subscription> subscriptions = Map.of(
                "a-1", createSubscription(instance, true, "0_0", "0_1"),
                "a-2", createSubscription(instance, true, "1_0", "1_1"));

        assertThat(InterleavingAssignor.interleaveTasks(subscriptions)).isEqualTo(subscriptions);
    }
}
