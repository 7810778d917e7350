package org.lexstream.topology.support;

import java.util.stream.IntStream;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.Barrier;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;

/**
 * Sends one task's barriers, and aligns those that it receives. End offsets could not mark the end of a refresh's
 * input, since transaction markers and aborted records make them unreachable.
 */
public final class BarrierTracker {
    private final String lexiconId;
    private final int partition;
    private final StateTable<String, Long> receivedRounds;
    private final TaskOutput output;

    BarrierTracker(String lexiconId, int partition, TaskTables tables, TaskOutput output) {
        this.lexiconId = lexiconId;
        this.partition = partition;
        this.receivedRounds = tables.open(Tables.BARRIER_ROUNDS);
        this.output = output;
    }

    /** Sends a barrier to every partition. Its key names the sender, so compaction keeps each sender's last one. */
    public void broadcast(TypedTopic<? super Barrier> topic, long round, long expiredDay) {
        output.broadcast(
                topic,
                "lexstream.marker " + lexiconId + ' ' + partition,
                new Barrier(lexiconId, round, partition, expiredDay));
    }

    /** Records {@code barrier}, and returns true once: when it is the last of its round from {@code senderCount} tasks. */
    public boolean recordBarrier(TypedTopic<? super Barrier> topic, Barrier barrier, int senderCount) {
        String key = createKey(topic, barrier.sender());
        if (receivedRounds.getOrDefault(key, 0L) >= barrier.round()) {
            return false;
        }
        receivedRounds.put(key, barrier.round());
        return isAligned(topic, barrier.round(), senderCount);
    }

    /** Whether the barrier of {@code round} has arrived on {@code topic} from {@code senderCount} tasks. */
    public boolean isAligned(TypedTopic<? super Barrier> topic, long round, int senderCount) {
        return IntStream.range(0, senderCount)
                .allMatch(sender -> receivedRounds.getOrDefault(createKey(topic, sender), 0L) >= round);
    }

    boolean isOwn(Barrier barrier) {
        return lexiconId.equals(barrier.lexiconId());
    }

    private static String createKey(TypedTopic<?> topic, int sender) {
        return topic.topic().getName("") + ' ' + sender;
    }
}
