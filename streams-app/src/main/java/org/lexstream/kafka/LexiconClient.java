package org.lexstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.StoredInventory;
import org.lexstream.serde.Keys;

/** Sends input and requests to a lexicon, and waits for their effect on a replica. Thread-safe. */
public final class LexiconClient implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);
    private static final long LEASE_RENEWAL_INTERVAL_MILLIS = ControlMessage.BulkLoadLease.MILLIS / 3;

    private final KafkaCluster cluster;
    private final ReplicaStore replica;
    private final Runnable serviceCheck;
    private final TopicCodec codec;
    private final KafkaProducer<byte[], byte[]> producer;

    /** Each thread has its own, so that one caller cannot consume the failure of another's records. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<AtomicReference<@Nullable Exception>> sendFailure =
            ThreadLocal.withInitial(AtomicReference::new);

    private long leaseRenewedAtMillis;

    /** {@code serviceCheck} throws if the process that updates {@code replica} has stopped, which ends any wait. */
    public LexiconClient(KafkaCluster cluster, ReplicaStore replica, Runnable serviceCheck) {
        this.cluster = cluster;
        this.replica = replica;
        this.serviceCheck = serviceCheck;
        this.codec = new TopicCodec(cluster.settings());
        this.producer = cluster.createProducer();
    }

    public KafkaCluster getCluster() {
        return cluster;
    }

    /** Returns the codec for the {@code encoding} setting of the lexicon. */
    public TopicCodec getCodec() {
        return codec;
    }

    public ReplicaReader getReplica() {
        return replica;
    }

    /** Stores the ranking settings of this client in the manifest. A change starts a full refresh. */
    public void publishManifest() {
        publishManifest(false);
    }

    /** Stores the custom concept inventory again, if its directory is on this machine and has been edited. */
    public void reloadInventory() {
        String directory = cluster.settings().get(Settings.INVENTORY);
        if (!directory.isEmpty() && Files.isDirectory(Path.of(directory))) {
            publishManifest(true);
        }
    }

    private void publishManifest(boolean reloadsInventory) {
        Manifest stored = replica.findManifest();
        Settings settings = cluster.settings()
                .with(Map.of(Settings.INVENTORY_VERSION.key(), publishInventory(stored, reloadsInventory)));
        Manifest manifest = stored == null ? Manifest.of(settings) : stored.withSettings(settings);
        if (!manifest.equals(stored)) {
            if (stored != null) {
                // A concurrent client may have left the coordinator with an older digest, which may equal the new one.
                sendControlMessage(new ControlMessage.SettingsChanged(stored.computeDigest()));
            }

            writeManifest(manifest);
        }
        sendControlMessage(new ControlMessage.SettingsChanged(manifest.computeDigest()));
    }

    /** Stores the files of the custom inventory unless the lexicon has them, and returns its version. */
    private String publishInventory(@Nullable Manifest manifest, boolean reloadsInventory) {
        String directory = cluster.settings().get(Settings.INVENTORY);
        if (directory.isEmpty()) {
            return "";
        }
        Settings stored = new Settings(manifest == null ? Map.of() : manifest.settings());
        String storedVersion = stored.get(Settings.INVENTORY_VERSION);
        if (!reloadsInventory
                && directory.equals(stored.get(Settings.INVENTORY))
                && StoredInventory.find(replica, storedVersion).isPresent()) {
            return storedVersion;
        }
        StoredInventory inventory = StoredInventory.readDirectory(
                Path.of(directory), cluster.settings().get(Settings.LANGUAGE));
        Map<String, byte[]> rows = inventory.toRows();
        if (!inventory.version().equals(storedVersion)
                || StoredInventory.find(replica, storedVersion).isEmpty()) {
            // The version in force stays, since an instance may be about to load it.
            replica.getTable(Tables.INVENTORY_FILES).forEach((key, _) -> {
                if (!key.startsWith(storedVersion + '/') && !rows.containsKey(key)) {
                    sendSharedRow(Tables.INVENTORY_FILES, key, null);
                }
            });
            rows.forEach((key, chunk) -> sendSharedRow(Tables.INVENTORY_FILES, key, chunk));
            flush();
        }
        return inventory.version();
    }

    /** Replaces the stored manifest, without notifying the coordinator. */
    public void writeManifest(Manifest manifest) {
        sendSharedRow(Tables.MANIFEST, SingletonKey.KEY, manifest);
        flush();
    }

    /** Sends a row, or a tombstone for a null {@code value}, to every replica. {@link #flush} reports a failure. */
    public <K, V> void sendSharedRow(TableDefinition<K, V> table, K key, @Nullable V value) {
        send(Topic.SHARED, 0, table.encodeKey(key), table.encodeValue(value));
    }

    /** Sends a record, or a tombstone if {@code value} is null, to an input topic. {@link #flush} reports a failure. */
    public void send(Topic topic, String key, byte @Nullable [] value) {
        send(topic, Keys.partition(key, cluster.getPartitionCount(topic)), key.getBytes(UTF_8), value);
    }

    /** Like {@link #send}, with {@code headers}. The result completes once Kafka has acknowledged the record. */
    public Future<RecordMetadata> sendRecord(Topic topic, String key, byte @Nullable [] value, List<Header> headers) {
        int partition = Keys.partition(key, cluster.getPartitionCount(topic));
        return sendRecord(
                new ProducerRecord<>(cluster.getTopicName(topic), partition, key.getBytes(UTF_8), value, headers));
    }

    /** Sends a tombstone for {@code key} to every partition, because other producers may use any partitioner. */
    public void sendTombstones(Topic topic, String key) {
        for (int partition = 0; partition < cluster.getPartitionCount(topic); partition++) {
            send(topic, partition, key.getBytes(UTF_8), null);
        }
    }

    /** Lets compaction delete the rejected records of {@code key}. A valid record with that key stays in force. */
    public void eraseRejectedRecords(Topic topic, String key) {
        Headers headers = new ControlMessage.RetentionTombstone(0, RefreshStatus.NO_DAY).toHeaders();
        for (int partition = 0; partition < cluster.getPartitionCount(topic); partition++) {
            var _ = sendRecord(
                    new ProducerRecord<>(cluster.getTopicName(topic), partition, key.getBytes(UTF_8), null, headers));
        }
    }

    private Future<RecordMetadata> sendRecord(ProducerRecord<byte[], byte[]> record) {
        checkSendFailure();
        AtomicReference<@Nullable Exception> threadFailure = sendFailure.get();
        return producer.send(record, (_, failure) -> threadFailure.compareAndSet(null, failure));
    }

    private void send(Topic topic, int partition, byte[] key, byte @Nullable [] value) {
        var _ = sendRecord(new ProducerRecord<>(cluster.getTopicName(topic), partition, key, value));
    }

    /**
     * Returns once Kafka has acknowledged every record sent so far. Throws {@link ServiceException} if one that this
     * thread sent has failed.
     */
    public void flush() {
        producer.flush();
        checkSendFailure();
    }

    private void checkSendFailure() {
        Exception failure = sendFailure.get().getAndSet(null);
        if (failure != null) {
            checkService();
            throw new ServiceException("a record was not sent: " + cluster.describeFailure(failure), failure);
        }
    }

    /** Sends {@code message} to the coordinator, and returns its offset on the control topic. */
    public long sendControlMessage(ControlMessage message) {
        Future<RecordMetadata> result = sendRecord(new ProducerRecord<byte[], byte[]>(
                cluster.getTopicName(Topic.CONTROL), 0, null, null, message.toHeaders()));
        flush();
        return cluster.awaitResult(result).offset();
    }

    /** Postpones automatic full refreshes while a bulk load runs. Rate-limited, so it may be called for every record. */
    public synchronized void renewBulkLoadLease() {
        long nowMillis = System.currentTimeMillis();
        if (nowMillis - leaseRenewedAtMillis > LEASE_RENEWAL_INTERVAL_MILLIS) {
            leaseRenewedAtMillis = nowMillis;
            sendControlMessage(new ControlMessage.BulkLoadLease());
        }
    }

    /** Requests a full refresh that covers every record sent so far, and returns the id of the request. */
    public long requestRefresh() {
        flush();
        return sendControlMessage(new ControlMessage.RefreshRequest());
    }

    /** Waits until every record sent so far is counted and its documents are in the replica. Starts no full refresh. */
    public void awaitInputCounted() throws InterruptedException {
        flush();
        awaitCounted(sendControlMessage(new ControlMessage.CountRequest()), () -> {});
    }

    /**
     * Waits until all input before {@code requestId} is counted, and its documents and skipped articles are in the
     * replica.
     */
    public void awaitCounted(long requestId, Runnable onPoll) throws InterruptedException {
        awaitCondition(() -> replica.getRefreshStatus().countedRequest() >= requestId, onPoll);
        long round = replica.getRefreshStatus().countedRound();
        awaitCondition(
                () -> Stream.of(Watermark.DOCUMENTS, Watermark.TEMPLATES)
                        .allMatch(watermark -> replica.hasReached(watermark, getPartitionCount(), round)),
                onPoll);
    }

    /** Waits until the refresh for {@code requestId} is complete and the output of every phase is in the replica. */
    public void awaitPublished(long requestId, Runnable onPoll) throws InterruptedException {
        awaitCounted(requestId, onPoll);
        awaitCondition(() -> replica.getRefreshStatus().completedRequest() >= requestId, onPoll);
        long round = replica.getRefreshStatus().publishedRound();
        awaitCondition(
                () -> replica.findIncompletePhase(round, getPartitionCount()).isEmpty(), onPoll);
    }

    private int getPartitionCount() {
        return cluster.settings().get(Settings.PARTITIONS);
    }

    /** Polls until {@code condition}, which reads the replica, is true. Runs {@code onPoll} after each false result. */
    public void awaitCondition(BooleanSupplier condition, Runnable onPoll) throws InterruptedException {
        replica.catchUp();
        while (!condition.getAsBoolean()) {
            checkService();
            onPoll.run();
            Thread.sleep(POLL_INTERVAL);
            replica.catchUp();
        }
    }

    /** Throws {@link ServiceException} if the service has stopped. */
    public void checkService() {
        serviceCheck.run();
    }

    @Override
    public void close() {
        producer.close(CLOSE_TIMEOUT);
        codec.codec().close();
    }
}
