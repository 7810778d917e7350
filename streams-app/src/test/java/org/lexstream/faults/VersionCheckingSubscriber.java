package org.lexstream.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordVector;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/** A read_committed consumer of entries and vectors that fails when the version of a key does not increase. */
final class VersionCheckingSubscriber implements AutoCloseable {
    private final AvroSerde<Entry> entrySerde = new AvroSerde<>(Entry.class);
    private final AvroSerde<WordVector> vectorSerde = new AvroSerde<>(WordVector.class);
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final String neighborsTopic;
    private final Map<String, Long> versions = new HashMap<>();
    final Set<String> entryKeys = new HashSet<>();
    long updateCount;

    VersionCheckingSubscriber(KafkaCluster cluster) {
        consumer = cluster.createConsumer();
        neighborsTopic = cluster.getTopicName(Topic.NEIGHBORS);
        consumer.assign(cluster.getPartitions(List.of(Topic.NEIGHBORS, Topic.VECTORS)));
    }

    /** Does not block. */
    void poll() {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ZERO)) {
            String key = new String(record.key(), UTF_8);
            boolean isEntry = record.topic().equals(neighborsTopic);
            if (record.value() != null) {
                long version = isEntry
                        ? entrySerde.decode(record.value()).getVersion()
                        : vectorSerde.decode(record.value()).getVersion();
                Long previous = versions.put(record.topic() + ' ' + key, version);
                assertThat(version)
                        .as("the version of %s on %s", key, record.topic())
                        .isGreaterThan(previous == null ? 0 : previous);
                updateCount++;
            }
            if (isEntry && record.value() == null) {
                entryKeys.remove(key);
            } else if (isEntry) {
                entryKeys.add(key);
            }
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
