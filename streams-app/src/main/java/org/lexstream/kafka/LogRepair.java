package org.lexstream.kafka;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.common.TopicPartition;

/** The requests that follow {@link EmbeddedBroker#discardLogs} once the broker runs again. */
public record LogRepair(KafkaCluster cluster, Admin admin) {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** Deletes those of {@code topicNames} that exist, and waits until the broker no longer lists them. */
    public void deleteTopics(List<String> topicNames) throws InterruptedException {
        List<String> existingNames =
                topicNames.stream().filter(listTopicNames()::contains).toList();
        cluster.awaitResult(admin.deleteTopics(existingNames).all());
        while (!Collections.disjoint(listTopicNames(), existingNames)) {
            Thread.sleep(POLL_INTERVAL);
        }
    }

    /**
     * Aborts the transactions that are open in any partition and unknown to the coordinator, whose log was discarded.
     * They would block every {@code read_committed} consumer.
     */
    public void abortOpenTransactions() {
        List<TopicPartition> partitions =
                cluster.awaitResult(admin.describeTopics(listTopicNames()).allTopicNames()).values().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                        .toList();
        var producers = cluster.awaitResult(admin.describeProducers(partitions).all());
        // A user's producer may have begun a transaction since the broker started.
        Set<Long> knownProducerIds = cluster
                .awaitResult(admin.listTransactions().all())
                .stream()
                .map(transaction -> transaction.producerId())
                .collect(Collectors.toSet());
        producers.forEach((partition, state) -> {
            for (ProducerState producer : state.activeProducers()) {
                if (producer.currentTransactionStartOffset().isPresent()
                        && !knownProducerIds.contains(producer.producerId())) {
                    cluster.awaitResult(admin.abortTransaction(new AbortTransactionSpec(
                                    partition,
                                    producer.producerId(),
                                    (short) producer.producerEpoch(),
                                    Math.max(0, producer.coordinatorEpoch().orElse(0))))
                            .all());
                }
            }
        });
    }

    private Set<String> listTopicNames() {
        return cluster.awaitResult(
                admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    }
}
