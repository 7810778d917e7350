package org.lexstream.topology.documents;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.DatedKey;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.ExpiryProgress;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.topology.support.DatedKeyQueue;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.RefreshHeartbeat;
import org.lexstream.topology.support.TaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes one task's documents that are dated before the retention window, which each barrier moves. */
final class DocumentExpirer {
    private static final Logger LOG = LoggerFactory.getLogger(DocumentExpirer.class);
    private static final int MAX_DOCUMENTS_PER_SLICE = 500;

    private final TaskContext task;
    private final DocumentStore store;
    private final DocumentVersions versions;
    private final ReadOnlyTable<DocumentKey, StoredDocument> documents;
    private final StateTable<SingletonKey, ExpiryProgress> progressTable;
    private final StateTable<Integer, Long> expiredCounts;

    /** The documents that have lost a part to retention since the last barrier, and may have undated parts left. */
    private final DatedKeyQueue partlyExpiredIds;

    private final RefreshHeartbeat heartbeat;
    private ExpiryProgress progress;

    /** The last key that the running scan has visited; null at its start, and after its end. */
    private @Nullable DocumentKey cursor;

    private long unreportedCount;

    DocumentExpirer(TaskContext task, DocumentStore store, DocumentVersions versions) {
        this.task = task;
        this.store = store;
        this.versions = versions;
        heartbeat = new RefreshHeartbeat(task);
        documents = task.tables().open(Tables.DOCUMENTS);
        progressTable = task.tables().open(Tables.EXPIRY_PROGRESS);
        expiredCounts = task.tables().open(Tables.EXPIRED_COUNTS);
        partlyExpiredIds = new DatedKeyQueue(task.tables().open(Tables.PARTLY_EXPIRED_IDS));
        progress = progressTable.getOrDefault(SingletonKey.KEY, ExpiryProgress.INITIAL);
    }

    static boolean isExpired(@Nullable StoredDocument document, long expiredDay) {
        LocalDate date = document == null || document.withdrawn()
                ? null
                : document.provenance().date();
        return date != null && date.toEpochDay() <= expiredDay;
    }

    void start(ControlMessage.Barrier barrier) {
        cursor = null;
        saveProgress(new ExpiryProgress(
                barrier.round(), barrier.expiredDay(), true, Math.min(progress.sweptDay(), barrier.expiredDay())));
    }

    /** Removes the record {@code key} at once if {@code document}, its new version, is already outside the window. */
    void expireOnArrival(String key, StoredDocument document) {
        if (isExpired(document, progress.expiredDay())) {
            expireRecord(key, progress.expiredDay());
        }
    }

    /** Removes the record {@code key} if it is dated up to {@code expiredDay}. */
    void expireRecord(String key, long expiredDay) {
        StoredDocument stored = store.find(key);
        if (stored != null && isExpired(stored, expiredDay)) {
            discardRecord(key, stored, expiredDay);
            partlyExpiredIds.add(expiredDay, Keys.document(key));
        }
    }

    /** Continues the expiry for a pending barrier. Returns the progress exactly once, when the barrier may pass. */
    Optional<ExpiryProgress> runSlice() {
        if (!progress.barrierPending()) {
            return Optional.empty();
        }
        if (!sweepDocuments()
                || !partlyExpiredIds.removeDue(Long.MAX_VALUE, this::expireUndatedParts)
                || !versions.runCleanup()) {
            heartbeat.recordWork();
            task.scheduler().scheduleWork();
            return Optional.empty();
        }
        saveProgress(new ExpiryProgress(progress.round(), progress.expiredDay(), false, progress.expiredDay()));
        if (unreportedCount > 0) {
            LOG.info("retention removed {} documents from partition {}", unreportedCount, task.partition());
            unreportedCount = 0;
        }
        return Optional.of(progress);
    }

    /** Continues the scan for expired records, and returns whether it is complete. */
    private boolean sweepDocuments() {
        if (progress.sweptDay() == progress.expiredDay()) {
            return true;
        }
        List<String> expiredKeys = new ArrayList<>();
        Deadline deadline = task.scheduler().startLiveSlice();
        DocumentKey after = cursor;
        cursor = null;
        documents.scan(KeyPrefix.all(), after, (key, document) -> {
            if (isExpired(document, progress.expiredDay())) {
                expiredKeys.add(key.recordKey());
            }
            if (!deadline.hasTimeLeft() || expiredKeys.size() == MAX_DOCUMENTS_PER_SLICE) {
                cursor = key;
            }
            return cursor == null;
        });
        expiredKeys.forEach(key -> expireRecord(key, progress.expiredDay()));
        if (cursor == null) {
            saveProgress(new ExpiryProgress(progress.round(), progress.expiredDay(), true, progress.expiredDay()));
        }
        return cursor == null;
    }

    /** Undated parts expire with the last dated part of their document. */
    private void expireUndatedParts(DatedKey expired) {
        List<String> keys = new ArrayList<>(store.listPartKeys(expired.key()));
        if (keys.isEmpty() && DocumentStore.isActive(store.find(expired.key()))) {
            keys.add(expired.key());
        }
        if (keys.stream()
                .allMatch(key -> requireNonNull(store.find(key)).provenance().date() == null)) {
            keys.forEach(key -> discardRecord(key, requireNonNull(store.find(key)), expired.day()));
        }
    }

    private void discardRecord(String key, StoredDocument stored, long expiredDay) {
        long documentCount = store.getDocumentCount();
        versions.discard(key, stored, stored.version(), expiredDay);
        if (store.getDocumentCount() < documentCount) {
            unreportedCount++;
            expiredCounts.put(task.partition(), expiredCounts.getOrDefault(task.partition(), 0L) + 1);
        }
    }

    private void saveProgress(ExpiryProgress next) {
        progress = next;
        progressTable.put(SingletonKey.KEY, next);
    }
}
