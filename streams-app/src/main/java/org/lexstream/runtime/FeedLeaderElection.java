package org.lexstream.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Elects, for each feed, one of the instances that list it to poll it. They join one consumer group, read nothing, and
 * get their feeds from {@link FeedAssignor}. The callbacks run on the election's thread.
 */
final class FeedLeaderElection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FeedLeaderElection.class);
    private static final Duration POLL_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    /** The time after which the feeds of a crashed leader fail over. */
    private static final int SESSION_TIMEOUT_MILLIS = 15_000;

    private final KafkaCluster cluster;
    private final String groupId;
    private final FeedAssignor.Member member;
    private final Thread thread;

    /** {@code onChange} receives the subset of {@code feedIds} that this instance is to poll, whenever it changes. */
    FeedLeaderElection(
            KafkaCluster cluster, Set<String> feedIds, Consumer<Set<String>> onChange, Consumer<Throwable> onFailure) {
        this.cluster = cluster;
        this.groupId = cluster.getFeedGroupPrefix() + "election";
        member = new FeedAssignor.Member(feedIds);
        thread = Thread.ofPlatform()
                .name("lexstream-feed-election")
                .daemon()
                .uncaughtExceptionHandler((_, failure) -> onFailure.accept(failure))
                .start(() -> run(onChange));
    }

    private void run(Consumer<Set<String>> onChange) {
        KafkaConsumer<byte[], byte[]> consumer = createConsumer();
        Set<String> polledIds = Set.of();
        try {
            consumer.subscribe(List.of(cluster.getTopicName(Topic.FEEDS)));
            while (true) {
                consumer.poll(POLL_TIMEOUT);
                if (!member.ownedIds.equals(polledIds)) {
                    polledIds = member.ownedIds;
                    onChange.accept(polledIds);
                }
            }
        } catch (GroupAuthorizationException _) {
            LOG.warn("no ACL for the group {}, so this instance polls its feeds even if another does", groupId);
            onChange.accept(member.listedIds);
        } catch (InterruptException _) {
            // Closed.
        } finally {
            // A consumer cannot leave its group while the interrupt flag is set.
            Thread.interrupted();
            consumer.close(CloseOptions.timeout(CLOSE_TIMEOUT));
        }
    }

    private KafkaConsumer<byte[], byte[]> createConsumer() {
        Map<String, Object> config =
                cluster.buildClientConfig("consumer.", Map.of("session.timeout.ms", SESSION_TIMEOUT_MILLIS));
        config.keySet().removeIf(key -> key.startsWith("group."));
        config.putAll(Map.of(
                "group.id",
                groupId,
                "enable.auto.commit",
                false,
                FeedAssignor.MEMBER_KEY,
                member,
                "partition.assignment.strategy",
                FeedAssignor.class.getName()));
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(CLOSE_TIMEOUT.multipliedBy(2));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
