package org.lexstream.topology.documents;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.OptionalInt;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.DecodedDocument;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.RetentionTombstone;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.LastPart;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.topology.support.DatedKeyQueue;
import org.lexstream.topology.support.TaskContext;

/**
 * Decides which version of each record is in force, and keeps the sentences topic such that a replay reaches the same
 * result, whether or not Kafka has compacted it.
 *
 * <ul>
 *   <li>A record that is no longer in force but has no tombstone gets a {@link RetentionTombstone}.
 *   <li>A record in force that compaction will remove, because a rejected record or a retention tombstone follows it,
 *       gets a {@link Messages.Backup}. Writing it again under its own key could overwrite a newer, unread version.
 * </ul>
 */
final class DocumentVersions {
    private static final int MAX_TOMBSTONES_PER_CALL = 500;

    private final TaskContext task;
    private final DocumentStore store;
    private final StateTable<String, LastPart> lastParts;
    private final StateTable<String, Boolean> backedUpKeys;
    private final StateTable<String, RetentionTombstone> pendingTombstones;
    private final DatedKeyQueue withdrawnKeys;

    /** The last key that an incomplete {@link #sendPendingTombstones} has handled. */
    private @Nullable String tombstoneCursor;

    DocumentVersions(TaskContext task, DocumentStore store) {
        this.task = task;
        this.store = store;
        lastParts = task.tables().open(Tables.LAST_PARTS);
        backedUpKeys = task.tables().open(Tables.BACKED_UP_KEYS);
        pendingTombstones = task.tables().open(Tables.PENDING_TOMBSTONES);
        withdrawnKeys = new DatedKeyQueue(task.tables().open(Tables.WITHDRAWN_KEYS));
    }

    /** Stores a version of the record {@code key}, unless a later one is stored. A last part withdraws those after it. */
    void put(String key, DecodedDocument decoded) {
        StoredDocument document = decoded.document();
        OptionalInt partNumber = DocumentKey.parsePartNumber(key);
        StoredDocument previous = store.find(key);
        if (previous == null || document.version().supersedes(previous.version())) {
            if (document.withdrawn()) {
                storeWithdrawal(key, previous, document.version());
            } else if (partNumber.orElse(1) > 1 && isAfterLastPart(key, partNumber.getAsInt(), document.version())) {
                discard(key, previous, document.version(), RefreshStatus.NO_DAY);
            } else {
                replace(key, previous, document);
            }
        }
        if (decoded.lastPart() && partNumber.isPresent()) {
            applyLastPart(Keys.document(key), new LastPart(partNumber.getAsInt(), document.version()));
        }
    }

    /** The row keeps the source and the date, by which a repeated withdrawal recognizes it. */
    private void storeWithdrawal(String key, @Nullable StoredDocument previous, RecordVersion version) {
        replace(
                key,
                previous,
                previous == null ? StoredDocument.createTombstone(version) : previous.toTombstone(version));
        withdrawnKeys.add(DatedKeyQueue.toDay(task.scheduler().getCurrentMillis()), key);
    }

    private boolean isAfterLastPart(String key, int partNumber, RecordVersion version) {
        LastPart lastPart = lastParts.get(Keys.document(key));
        return lastPart != null && partNumber > lastPart.number() && !version.supersedes(lastPart.version());
    }

    private void applyLastPart(String documentId, LastPart lastPart) {
        // Only another partition can still deliver a part that is older.
        if (task.partitionCount() > 1) {
            LastPart previous = lastParts.get(documentId);
            if (previous == null || lastPart.version().supersedes(previous.version())) {
                lastParts.put(documentId, lastPart);
            }
        }
        for (String key : store.listPartKeys(documentId)) {
            if (DocumentKey.parsePartNumber(key).orElse(0) > lastPart.number()) {
                StoredDocument part = requireNonNull(store.find(key));
                if (lastPart.version().supersedes(part.version())) {
                    discard(key, part, part.version(), RefreshStatus.NO_DAY);
                }
            }
        }
    }

    /**
     * Takes {@code version} of a record out of force, although no producer has withdrawn it. Its retention tombstone
     * waits for the next barrier, when all earlier input is read, so that it rarely lands behind a newer version.
     *
     * @param expiredDay the end of the expired period if retention is the cause, or else {@link RefreshStatus#NO_DAY}
     */
    void discard(String key, @Nullable StoredDocument previous, RecordVersion version, long expiredDay) {
        replace(key, previous, StoredDocument.createTombstone(version));
        pendingTombstones.put(key, new RetentionTombstone(version.timestamp(), expiredDay));
    }

    /** Writes the stored row of {@code key} to the sentences topic under its backup key, unless it is there already. */
    void backUp(String key) {
        StoredDocument stored = store.find(key);
        if (stored != null && !backedUpKeys.contains(key)) {
            backedUpKeys.put(key, true);
            task.output()
                    .send(
                            TypedTopic.SENTENCES,
                            task.partition(),
                            Messages.Backup.KEY_PREFIX + key,
                            new Messages.Backup(stored.encode()));
        }
    }

    /** Applies a backup, unless the same or a later version is stored. That is the case except in a replay. */
    void restoreBackup(String key, StoredDocument backup) {
        StoredDocument previous = store.find(key);
        if (previous != null
                && backup.version().timestamp() <= previous.version().timestamp()) {
            return;
        }
        if (backup.withdrawn()) {
            storeWithdrawal(key, previous, backup.version());
        } else {
            replace(key, previous, backup);
        }
        backedUpKeys.put(key, true);
    }

    /** Sends retention tombstones and deletes old rows of withdrawn records. Returns whether nothing remains to do. */
    boolean runCleanup() {
        long lastDay = DatedKeyQueue.toDay(task.scheduler().getCurrentMillis()) - DatedKeyQueue.WITHDRAWN_KEY_DAYS - 1;
        return sendPendingTombstones() && withdrawnKeys.removeDue(lastDay, due -> purgeWithdrawn(due.key(), lastDay));
    }

    private boolean sendPendingTombstones() {
        SequencedMap<String, RetentionTombstone> batch = new LinkedHashMap<>();
        pendingTombstones.scan(KeyPrefix.all(), tombstoneCursor, (key, tombstone) -> {
            batch.put(key, tombstone);
            return batch.size() < MAX_TOMBSTONES_PER_CALL;
        });
        batch.forEach((key, tombstone) -> {
            pendingTombstones.delete(key);
            StoredDocument stored = store.find(key);
            if (stored != null && stored.withdrawn()) {
                task.output().broadcast(TypedTopic.SENTENCES, key, tombstone);
                if (tombstone.expiredDay() != RefreshStatus.NO_DAY) {
                    task.output().broadcast(TypedTopic.ARTICLES, key, tombstone);
                }
                if (stored.version().timestamp() <= tombstone.timestamp()) {
                    deleteRow(key, stored);
                }
            }
        });
        tombstoneCursor =
                batch.size() == MAX_TOMBSTONES_PER_CALL ? batch.lastEntry().getKey() : null;
        return tombstoneCursor == null;
    }

    /** The producer's tombstone is on one partition only, so the others get one too before the key is forgotten. */
    private void purgeWithdrawn(String key, long lastDay) {
        StoredDocument stored = store.find(key);
        if (stored == null
                || !stored.withdrawn()
                || DatedKeyQueue.toDay(stored.version().timestamp()) > lastDay) {
            return;
        }
        RetentionTombstone tombstone = new RetentionTombstone(stored.version().timestamp(), RefreshStatus.NO_DAY);
        for (int partition = 0; partition < task.partitionCount(); partition++) {
            if (partition != stored.version().partition()) {
                task.output().send(TypedTopic.SENTENCES, partition, key, tombstone);
            }
        }
        deleteRow(key, stored);
    }

    private void deleteRow(String key, StoredDocument stored) {
        replace(key, stored, null);
        String documentId = Keys.document(key);
        LastPart lastPart = lastParts.get(documentId);
        if (lastPart != null && DocumentKey.parsePartNumber(key).orElse(0) == lastPart.number()) {
            lastParts.delete(documentId);
        }
    }

    private void replace(String key, @Nullable StoredDocument previous, @Nullable StoredDocument next) {
        store.replace(key, previous, next);
        if (previous != null && backedUpKeys.contains(key)) {
            backedUpKeys.delete(key);
            // A rebuild or a mirror may have copied the backup to any partition.
            task.output().broadcast(TypedTopic.SENTENCES, Messages.Backup.KEY_PREFIX + key, new Messages.Backup(null));
        }
    }
}
