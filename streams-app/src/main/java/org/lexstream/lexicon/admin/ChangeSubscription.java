package org.lexstream.lexicon.admin;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.avro.Change;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.Topic;

/** A consumer of all partitions of the changes topic. Not thread-safe. */
public final class ChangeSubscription implements AutoCloseable {
    private final LexiconClient client;
    private final String topicName;
    private final KafkaConsumer<byte[], byte[]> consumer;

    private ChangeSubscription(LexiconClient client) {
        this.client = client;
        this.topicName = client.getCluster().getTopicName(Topic.CHANGES);
        this.consumer = client.getCluster().createConsumer();
    }

    /** Subscribes at the oldest retained change if {@code fromBeginning}, and otherwise at the current end. */
    public static ChangeSubscription open(LexiconClient client, boolean fromBeginning) {
        ChangeSubscription subscription = new ChangeSubscription(client);
        try {
            subscription.assignPartitions(fromBeginning);
            return subscription;
        } catch (RuntimeException e) {
            subscription.close();
            throw e;
        }
    }

    private void assignPartitions(boolean fromBeginning) {
        List<TopicPartition> partitions = consumer.partitionsFor(topicName).stream()
                .map(partition -> new TopicPartition(topicName, partition.partition()))
                .toList();
        consumer.assign(partitions);
        if (!fromBeginning) {
            consumer.endOffsets(partitions).forEach(consumer::seek);
        }
    }

    public String getTopicName() {
        return topicName;
    }

    /**
     * Returns the next changes, or an empty list after {@code timeout}.
     *
     * @throws ServiceException if the instance has stopped
     */
    public List<Change> poll(Duration timeout) {
        client.checkService();
        List<Change> changes = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(timeout)) {
            changes.add(client.getCodec().decode(topicName, Change.class, record.value()));
        }
        return changes;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
