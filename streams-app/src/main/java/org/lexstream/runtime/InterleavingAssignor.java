package org.lexstream.runtime;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.assignment.ProcessId;
import org.apache.kafka.streams.processor.internals.StreamsPartitionAssignor;
import org.apache.kafka.streams.processor.internals.assignment.StreamsAssignmentProtocolVersions;
import org.apache.kafka.streams.processor.internals.assignment.SubscriptionInfo;

/**
 * Spreads the tasks of each processor over the threads of an instance that restarts. Streams returns a task to the thread
 * that reports its directory, and the first thread to start reports them all. That thread would get all tasks of the first
 * processors, and each phase of a full refresh would run on one core.
 *
 * <p>The choice of an instance for each task is unchanged. An instance that also reports standby tasks may not get an
 * even spread.
 */
public final class InterleavingAssignor extends StreamsPartitionAssignor {
    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription group) {
        return super.assign(metadata, new GroupSubscription(interleaveTasks(group.groupSubscription())));
    }

    /** Rewrites the subscriptions, keyed by member id, of each instance that has work for an idle thread. */
    static Map<String, Subscription> interleaveTasks(Map<String, Subscription> subscriptions) {
        Map<ProcessId, SortedMap<String, Subscription>> threadsByInstance = new HashMap<>();
        for (var member : subscriptions.entrySet()) {
            SubscriptionInfo info = decodeInfo(member.getValue());
            if (info.version() != StreamsAssignmentProtocolVersions.LATEST_SUPPORTED_VERSION) {
                // Streams is negotiating a version with another release.
                return subscriptions;
            }
            threadsByInstance
                    .computeIfAbsent(info.processId(), _ -> new TreeMap<>())
                    .put(member.getKey(), member.getValue());
        }
        Map<String, Subscription> result = new HashMap<>();
        for (SortedMap<String, Subscription> threads : threadsByInstance.values()) {
            if (hasWorkForIdleThread(threads.values())) {
                redistributeTasks(threads);
            }
            result.putAll(threads);
        }
        return result;
    }

    /** Whether a thread owns no partition, while either no task runs yet or another thread runs several. */
    private static boolean hasWorkForIdleThread(Collection<Subscription> threads) {
        int maxRunningCount = threads.stream()
                .mapToInt(thread -> decodeInfo(thread).prevTasks().size())
                .max()
                .orElse(0);
        return maxRunningCount != 1
                && threads.stream().anyMatch(thread -> thread.ownedPartitions().isEmpty());
    }

    /** Distributes the tasks that {@code threads} report among them, round-robin. */
    private static void redistributeTasks(SortedMap<String, Subscription> threads) {
        SortedMap<TaskId, Long> offsetSums = new TreeMap<>();
        threads.values().forEach(thread -> offsetSums.putAll(decodeInfo(thread).taskOffsetSums()));
        List<Map.Entry<TaskId, Long>> tasks = new ArrayList<>(offsetSums.entrySet());
        int threadIndex = 0;
        for (var thread : threads.entrySet()) {
            Map<TaskId, Long> share = new HashMap<>();
            for (int i = threadIndex++; i < tasks.size(); i += threads.size()) {
                share.put(tasks.get(i).getKey(), tasks.get(i).getValue());
            }
            thread.setValue(replaceTasks(thread.getValue(), share));
        }
    }

    private static Subscription replaceTasks(Subscription subscription, Map<TaskId, Long> offsetSums) {
        SubscriptionInfo info = decodeInfo(subscription);
        SubscriptionInfo replacement = new SubscriptionInfo(
                info.version(),
                info.latestSupportedVersion(),
                info.processId(),
                info.userEndPoint(),
                offsetSums,
                /* uniqueField= */ (byte) 0,
                info.errorCode(),
                info.clientTags());
        Subscription result = new Subscription(
                subscription.topics(),
                replacement.encode(),
                subscription.ownedPartitions(),
                subscription.generationId().orElse(-1),
                subscription.rackId());
        result.setGroupInstanceId(subscription.groupInstanceId());
        return result;
    }

    private static SubscriptionInfo decodeInfo(Subscription subscription) {
        return SubscriptionInfo.decode(subscription.userData());
    }
}
