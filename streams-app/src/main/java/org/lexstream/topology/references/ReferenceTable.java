package org.lexstream.topology.references;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.ReferencePosition;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.topology.support.TaskContext;

/**
 * The definitions or the decisions in force. A value that a rejected record follows on the input topic is written there
 * again as a {@link Messages.Backup}, since compaction keeps only the rejected one.
 */
final class ReferenceTable {
    // The states of a key in Tables.REFERENCE_BACKUPS.
    private static final long BACKED_UP = 0;
    private static final long RESTORED = 1;

    /** The key was deleted after its backup was written, which may not have been read yet. */
    private static final long DELETED = 2;

    private final TaskContext task;
    private final TypedTopic<Messages.Input> topic;
    private final StateTable<String, byte[]> values;
    private final StateTable<String, Long> backupStates;
    private final TableWriter<String, ReferencePosition> positions;
    private long unpublishedOffset = -1;

    ReferenceTable(TaskContext task, TypedTopic<Messages.Input> topic, TableDefinition<String, ?> table) {
        this.task = task;
        this.topic = topic;
        values = task.tables().open(table.withRawValues());
        backupStates = task.tables().open(Tables.REFERENCE_BACKUPS);
        positions = task.tables().openReplicaWriter(Tables.REFERENCE_POSITIONS);
    }

    byte @Nullable [] get(String key) {
        return values.get(key);
    }

    /** Stores a producer's value, where null deletes the key, and deletes the backup that it makes obsolete. */
    void put(String key, byte @Nullable [] value) {
        Long state = backupStates.get(qualifyKey(key));
        if (state != null) {
            backupStates.put(qualifyKey(key), value == null ? DELETED : null);
            if (state != DELETED) {
                sendBackup(key, null);
            }
        }
        if (!Arrays.equals(value, values.get(key))) {
            values.put(key, value);
        }
    }

    void backUp(String key) {
        byte[] value = values.get(key);
        if (value != null && !backupStates.contains(qualifyKey(key))) {
            backupStates.put(qualifyKey(key), BACKED_UP);
            sendBackup(key, value);
        }
    }

    /** Applies a backup, or its tombstone if {@code value} is null. Only a replay of a compacted topic changes a key. */
    void restoreBackup(String key, byte @Nullable [] value) {
        Long state = backupStates.get(qualifyKey(key));
        boolean isRestored = state != null && state == RESTORED;
        if (isRestored || (value != null && state == null && !values.contains(key))) {
            values.put(key, value);
            backupStates.put(qualifyKey(key), value == null ? null : RESTORED);
        }
    }

    void recordOffset(long offset) {
        unpublishedOffset = offset;
    }

    /** Tells waiting clients that the records read so far are covered by {@code changeCount}. */
    void publishPosition(long changeCount) {
        if (unpublishedOffset >= 0) {
            positions.put(topic.topic().getName(""), new ReferencePosition(unpublishedOffset, changeCount));
            unpublishedOffset = -1;
            task.scheduler().requestCommit();
        }
    }

    private String qualifyKey(String key) {
        return topic.topic().getName("") + ' ' + key;
    }

    private void sendBackup(String key, byte @Nullable [] value) {
        task.output().send(topic, 0, Messages.Backup.KEY_PREFIX + key, new Messages.Backup(value));
    }
}
