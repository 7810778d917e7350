package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicSpecs;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.TopologyTestHarness;

class FeedLeaderElectionIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final Map<String, Set<String>> feedsByInstance = new ConcurrentHashMap<>();

    @Test
    void eachFeedOfOverlappingListsHasOneOwnerAndFailsOver(@TempDir Path directory) throws Exception {
        try (EmbeddedBroker broker = EmbeddedBroker.start(directory, 0)) {
            KafkaCluster cluster = new KafkaCluster(
                    broker.getAddress(), TopologyTestHarness.parseSettings("kafka.heartbeat.interval.ms=100"));
            try (Admin admin = cluster.createAdmin()) {
                admin.createTopics(List.of(TopicSpecs.buildNewTopic(cluster, Topic.FEEDS)))
                        .all()
                        .get();
            }
            try (FeedLeaderElection first = startElection(cluster, "first", "news", "sport")) {
                awaitOwnedFeeds("first", "news", "sport");
                try (var _ = startElection(cluster, "second", "sport", "weather")) {
                    awaitOwnedFeeds("second", "weather");
                    awaitOwnedFeeds("first", "news", "sport");

                    first.close();
                    awaitOwnedFeeds("second", "sport", "weather");
                }
            }
        }
    }

    private FeedLeaderElection startElection(KafkaCluster cluster, String instance, String... feedIds) {
        return new FeedLeaderElection(
                cluster,
                Set.of(feedIds),
                ownedIds -> feedsByInstance.put(instance, ownedIds),
                failure -> feedsByInstance.put(instance, Set.of(failure.toString())));
    }

    private void awaitOwnedFeeds(String instance, String... feedIds) {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(feedsByInstance).containsEntry(instance, Set.of(feedIds)));
    }
}
