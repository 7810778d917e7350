package org.lexstream.synonyms;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.Codec;
import org.lexstream.serde.Keys;

/**
 * Loads a snapshot of the neighbors topic with a separate consumer before the first write, because Connect does not
 * expose end offsets to a task. Connect then delivers the records after the snapshot. The separate consumer also follows
 * the aliases topic, so {@code topics} need not list it.
 */
public final class SynonymSinkTask extends SinkTask {
    private static final Duration SNAPSHOT_STALL_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(50);

    /** The longest time that one call of {@link #put} spends on reading, far below {@code max.poll.interval.ms}. */
    private static final Duration MAX_READ_DURATION = Duration.ofSeconds(5);

    private static final Duration PUT_INTERVAL = Duration.ofMillis(500);

    private final Function<Map<String, Object>, Consumer<byte[], byte[]>> consumerFactory;
    private @Nullable TaskResources resources;
    private @Nullable SynonymTopicReader reader;
    private String neighborsTopic = "";
    private boolean isSnapshotLoaded;
    private long lastProgressNanos;

    private record TaskResources(
            SynonymSinkConfig config, SynonymDeliveryConfig deliveryConfig, Codec codec, SynonymDelivery delivery) {}

    public SynonymSinkTask() {
        this(config -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    SynonymSinkTask(Function<Map<String, Object>, Consumer<byte[], byte[]>> consumerFactory) {
        this.consumerFactory = consumerFactory;
    }

    @Override
    public void start(Map<String, String> settings) {
        SynonymSinkConfig config = new SynonymSinkConfig(settings);
        SynonymDeliveryConfig deliveryConfig = new SynonymDeliveryConfig(settings);
        resources =
                new TaskResources(config, deliveryConfig, config.createCodec(), new SynonymDelivery(deliveryConfig));
    }

    /** Runs inside the consumer's rebalance callback, so it leaves all reading to {@link #put}. */
    @Override
    public void open(Collection<TopicPartition> assigned) {
        TaskResources sink = requireNonNull(resources);
        Set<String> topics =
                assigned.stream().map(TopicPartition::topic).collect(Collectors.toCollection(TreeSet::new));
        if (topics.isEmpty()) {
            return;
        }
        topics.removeAll(topics.stream().map(sink.config::getAliasesTopic).toList());
        if (topics.size() != 1) {
            throw new ConnectException("expected exactly one neighbors topic, but was assigned " + topics);
        }
        closeReader();
        neighborsTopic = topics.iterator().next();
        reader = new SynonymTopicReader(
                consumerFactory.apply(sink.config.buildConsumerConfig()),
                sink.codec,
                neighborsTopic,
                sink.config.getAliasesTopic(neighborsTopic),
                language -> sink.deliveryConfig.getRuleOptions(sink.config.selectLanguage(language)));
        isSnapshotLoaded = false;
        lastProgressNanos = System.nanoTime();
        context.timeout(1);
    }

    /** Connect also calls this with no records, at the latest after the timeout set on the context. */
    @Override
    public void put(Collection<SinkRecord> records) {
        SynonymTopicReader openReader = reader;
        if (openReader != null) {
            if (isSnapshotLoaded) {
                records.forEach(record -> applyRecord(openReader, record));
                openReader.pollRecords(Duration.ZERO);
            } else {
                // The snapshot contains these records, or else Connect delivers them again after the seek.
                readSnapshot(openReader);
            }
            requireNonNull(resources).delivery.updateIfDue(openReader);
        }
        // A rebalance can assign the partitions in the middle of Connect's poll, which this timeout ends.
        context.timeout(openReader == null || isSnapshotLoaded ? PUT_INTERVAL.toMillis() : 1);
    }

    private void readSnapshot(SynonymTopicReader openReader) {
        long startNanos = System.nanoTime();
        while (!openReader.hasSnapshot() && System.nanoTime() - startNanos < MAX_READ_DURATION.toNanos()) {
            if (openReader.pollRecords(POLL_TIMEOUT) > 0) {
                lastProgressNanos = System.nanoTime();
            }
        }
        if (openReader.hasSnapshot()) {
            context.offset(openReader.releaseNeighborsTopic());
            isSnapshotLoaded = true;
        } else if (System.nanoTime() - lastProgressNanos > SNAPSHOT_STALL_TIMEOUT.toNanos()) {
            throw new ConnectException("no record from %s for %d s before its end offsets; the synonyms are unchanged"
                    .formatted(neighborsTopic, SNAPSHOT_STALL_TIMEOUT.toSeconds()));
        }
    }

    private void applyRecord(SynonymTopicReader openReader, SinkRecord record) {
        if (!(record.key() instanceof String key) || !(record.value() == null || record.value() instanceof byte[])) {
            throw new ConnectException("this sink requires StringConverter for keys and ByteArrayConverter for values");
        }
        if (record.originalTopic().equals(neighborsTopic)) {
            Header header = record.headers().lastWithName(Keys.LANGUAGE_HEADER);
            if (header != null && header.value() instanceof String language) {
                openReader.setLanguage(language);
            }
            openReader.applyRecord(neighborsTopic, key, (byte[]) record.value());
        }
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    @Override
    public String version() {
        return SynonymSinkConfig.VERSION;
    }

    @Override
    public void stop() {
        closeReader();
        if (resources != null) {
            resources.delivery.close();
            resources.codec.close();
        }
    }
}
