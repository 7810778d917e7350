package org.lexstream.topology.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.lexstream.avro.Rejection;
import org.lexstream.io.InputLimits;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;

/**
 * Copies bad input to the rejected topic, with its origin and the reason, and counts it. When the key is withdrawn, a
 * record without the copy follows, so that compaction removes the text.
 */
public final class DeadLetterWriter {
    private static final int MAX_COPIED_BYTES = 512 * 1024;

    private final TaskOutput output;
    private final RateLimitedLogger logger;
    private final TaskScheduler scheduler;
    private final String taskName;
    private final StateTable<String, Boolean> rejectedKeys;
    private final StateTable<String, Long> erasureTimes;

    DeadLetterWriter(String taskName, TaskTables tables, TaskOutput output, TaskScheduler scheduler) {
        this.taskName = taskName;
        this.scheduler = scheduler;
        rejectedKeys = tables.open(Tables.REJECTED_KEYS);
        erasureTimes = tables.open(Tables.REJECTION_ERASURES);
        this.output = output;
        logger = new RateLimitedLogger(DeadLetterWriter.class, scheduler);
    }

    public void reject(InputRecord<?> record, String reason) {
        byte[] value = new byte[0];
        if (record.message() instanceof Messages.Rejectable message) {
            value = Objects.requireNonNullElse(message.value(), value);
        }
        byte[] key = getOutputKey(record);
        if (record.key() != null && value.length > 0) {
            rejectedKeys.put(new String(key, ISO_8859_1), true);
        }
        ByteBuffer copy = ByteBuffer.wrap(value, 0, Math.min(value.length, MAX_COPIED_BYTES));
        output.publish(
                TypedTopic.REJECTED,
                key,
                new Rejection(
                        record.topicName(), record.partition(), record.offset(), "%.4000s".formatted(reason), copy));
        output.sendToCoordinator(new ControlMessage.RecordsRejected(1));
        logger.logWarning("rejected offset %d of %s-%d: %.300s (the rejected topic has every such record)"
                .formatted(record.offset(), record.topicName(), record.partition(), reason));
    }

    /** Supersedes the copies of the key that {@code tombstone} withdraws, if there are any. */
    void eraseCopies(InputRecord<?> tombstone) {
        byte[] key = getOutputKey(tombstone);
        String storedKey = new String(key, ISO_8859_1);
        if (rejectedKeys.contains(storedKey)) {
            rejectedKeys.delete(storedKey);
            erasureTimes.put(taskName, scheduler.getCurrentMillis());
            output.publish(
                    TypedTopic.REJECTED,
                    key,
                    new Rejection(
                            tombstone.topicName(),
                            tombstone.partition(),
                            tombstone.offset(),
                            "withdrawn: compaction deletes the earlier records of this key",
                            ByteBuffer.allocate(0)));
        }
    }

    /** A compacted topic requires a key, so a record without one gets its position. */
    private static byte[] getOutputKey(InputRecord<?> record) {
        byte[] key = record.key();
        if (key == null || key.length == 0) {
            return "%s-%d@%d"
                    .formatted(record.topicName(), record.partition(), record.offset())
                    .getBytes(UTF_8);
        }
        return Arrays.copyOf(key, Math.min(key.length, InputLimits.MAX_NAME_BYTES));
    }
}
