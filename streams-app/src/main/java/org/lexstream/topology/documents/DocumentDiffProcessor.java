package org.lexstream.topology.documents;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.DecodedDocument;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.ControlMessage.Barrier;
import org.lexstream.protocol.ControlMessage.Overwritten;
import org.lexstream.protocol.ControlMessage.RetentionTombstone;
import org.lexstream.protocol.ExpiryProgress;
import org.lexstream.protocol.Messages.Backup;
import org.lexstream.protocol.Messages.ForDocuments;
import org.lexstream.protocol.Messages.Input;
import org.lexstream.protocol.Messages.Payload;
import org.lexstream.protocol.Messages.RoutedDocument;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.topology.support.InputGuard;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;

/**
 * Decodes the sentences topic, and routes each record from whichever partition it arrived on to the task of its
 * document, where it is compared with the previous version. A barrier passes once the documents that it expires are
 * removed.
 */
public final class DocumentDiffProcessor implements TaskProcessor {
    private static final long REPORT_INTERVAL_MILLIS = 250;

    private final TaskContext task;
    private final InstancePool<DocumentDecoder> decoders;
    private final DocumentStore store;
    private final DocumentVersions versions;
    private final DocumentExpirer expirer;

    /** The changes as of the last barrier or the start, until a later change is reported. */
    private OptionalLong barrierChanges;

    public DocumentDiffProcessor(TaskContext task, InstancePool<DocumentDecoder> decoders) {
        this.task = task;
        this.decoders = decoders;
        store = new DocumentStore(task);
        versions = new DocumentVersions(task, store);
        expirer = new DocumentExpirer(task, store, versions);
        barrierChanges = OptionalLong.of(store.createProgressReport().changes());
        task.scheduler().scheduleWork(REPORT_INTERVAL_MILLIS);
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(
                new Subscription<>(TypedTopic.SENTENCES, this::onInput),
                new Subscription<>(TypedTopic.BY_DOCUMENT, this::onRoutedInput));
    }

    private void onInput(InputRecord<Input> record) {
        switch (record.message()) {
            case Payload(byte[] value) -> onPayload(record, value);
            case Barrier barrier -> {
                if (task.barriers().recordBarrier(TypedTopic.SENTENCES, barrier, task.partitionCount())) {
                    decoders.clear();
                    task.barriers().broadcast(TypedTopic.BY_DOCUMENT, barrier.round(), barrier.expiredDay());
                }
            }
            case RetentionTombstone tombstone ->
                route(record.requireKey(), new Overwritten(record.partition(), tombstone));
            case Backup(byte[] value) -> {
                if (value != null) {
                    StoredDocument backup = InputGuard.callReader(() -> StoredDocument.read(value));
                    route(record.requireBackedUpKey(), new RoutedDocument(new DecodedDocument(backup, false), true));
                }
            }
        }
    }

    private DecodedDocument decodeDocument(byte[] value, RecordVersion version, List<String> errors) {
        DocumentDecoder decoder = decoders.acquireInstance(() -> new DocumentDecoder(
                task.codec(), Topic.SENTENCES.getName(task.getSettings().get(Settings.PREFIX))));
        try {
            return decoder.decode(value, version, errors::add);
        } finally {
            decoders.releaseInstance(decoder);
        }
    }

    private void onPayload(InputRecord<Input> record, byte @Nullable [] value) {
        String key = record.requireKey();
        RecordVersion version = new RecordVersion(record.partition(), record.timestamp());
        List<String> errors = new ArrayList<>();
        DecodedDocument document;
        try {
            document = value == null
                    ? new DecodedDocument(StoredDocument.createTombstone(version), false)
                    : InputGuard.callReader(() -> decodeDocument(value, version, errors));
        } catch (BadInputException e) {
            task.deadLetters().reject(record, String.valueOf(e.getMessage()));
            route(key, new Overwritten(record.partition(), null));
            return;
        }
        if (!errors.isEmpty()) {
            task.deadLetters().reject(record, "only these were left out: " + String.join("; ", errors));
        }
        route(key, new RoutedDocument(document, false));
    }

    private void route(String key, ForDocuments message) {
        int owner = Keys.partition(key, task.partitionCount());
        if (owner == task.partition()) {
            applyMessage(key, message);
        } else {
            task.output().send(TypedTopic.BY_DOCUMENT, owner, key, message);
        }
    }

    private void onRoutedInput(InputRecord<ForDocuments> record) {
        applyMessage(record.message() instanceof Barrier ? "" : record.requireKey(), record.message());
    }

    private void applyMessage(String key, ForDocuments message) {
        switch (message) {
            case RoutedDocument(DecodedDocument decoded, boolean isBackup) -> {
                if (isBackup) {
                    versions.restoreBackup(key, decoded.document());
                } else {
                    versions.put(key, decoded);
                }
                expirer.expireOnArrival(key, decoded.document());
                task.scheduler().scheduleWork(REPORT_INTERVAL_MILLIS);
            }
            case Overwritten overwritten -> onOverwritten(key, overwritten);
            case Barrier barrier -> {
                if (task.barriers().recordBarrier(TypedTopic.BY_DOCUMENT, barrier, task.partitionCount())) {
                    expirer.start(barrier);
                    runScheduledWork();
                }
            }
        }
    }

    /** Compaction will remove the earlier records of {@code key} on one partition, so the store must agree or object. */
    private void onOverwritten(String key, Overwritten overwritten) {
        RetentionTombstone tombstone = overwritten.tombstone();
        if (tombstone == null) {
            versions.backUp(key);
            return;
        }
        StoredDocument stored = store.find(key);
        if (stored == null || stored.withdrawn() || stored.version().partition() != overwritten.partition()) {
            return;
        }
        // The first two cases occur only in a replay, which reads the record that the tombstone was written for.
        if (DocumentExpirer.isExpired(stored, tombstone.expiredDay())) {
            expirer.expireRecord(key, tombstone.expiredDay());
        } else if (stored.version().timestamp() <= tombstone.timestamp()) {
            versions.discard(key, stored, stored.version(), tombstone.expiredDay());
        } else {
            versions.backUp(key);
        }
        task.scheduler().scheduleWork(REPORT_INTERVAL_MILLIS);
    }

    @Override
    public void runScheduledWork() {
        Optional<ExpiryProgress> completed = expirer.runSlice();
        store.flush();
        ControlMessage.InputProgress report = store.createProgressReport();
        task.output().sendToCoordinator(report);
        completed.ifPresent(progress -> {
            barrierChanges = OptionalLong.of(report.changes());
            task.tables().storeWatermark(Watermark.DOCUMENTS, progress.round());
            task.barriers().broadcast(TypedTopic.BY_SENTENCE, progress.round(), progress.expiredDay());
            task.output().sendToCoordinator(store.createDateReport());
            task.output()
                    .sendToCoordinator(new ControlMessage.TaskCompleted(
                            task.name(), progress.round(), RefreshStatus.State.COUNTING));
        });
    }

    @Override
    public void beforeCommit() {
        store.flush();
        store.flushAliasEvidence();
        reportFirstChangeAfterBarrier();
    }

    /** That change may overtake another task's barrier, so the coordinator must know of it before the round is counted. */
    private void reportFirstChangeAfterBarrier() {
        if (barrierChanges.isEmpty()) {
            return;
        }
        ControlMessage.InputProgress report = store.createProgressReport();
        if (barrierChanges.getAsLong() != report.changes()) {
            task.output().sendToCoordinator(report);
            barrierChanges = OptionalLong.empty();
        }
    }
}
