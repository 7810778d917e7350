package org.lexstream.topology.support;

import java.time.Duration;
import java.util.PriorityQueue;

/**
 * Lets a stream thread's poll end when one of its punctuators is due. Streams itself notices that only after
 * {@code poll.ms}. Streams gives a processor no reference to its consumer, so both access this timer through a thread-local.
 */
public final class PollTimer {
    private static final ThreadLocal<PollTimer> CURRENT = ThreadLocal.withInitial(PollTimer::new);

    /** The times of a closed task stay, and cost one early wake-up each. */
    private final PriorityQueue<Long> dueTimes = new PriorityQueue<>();

    private long pollCount;

    private PollTimer() {}

    public static PollTimer ofCurrentThread() {
        return CURRENT.get();
    }

    /** Notes a poll at {@code nowMillis}, and returns how long it may block: {@code maxTimeout} or less. */
    public Duration startPoll(Duration maxTimeout, long nowMillis) {
        pollCount++;
        Long nextDueMillis = dueTimes.peek();
        if (nextDueMillis == null) {
            return maxTimeout;
        }
        dueTimes.removeIf(dueMillis -> dueMillis <= nowMillis);
        return Duration.ofMillis(Math.clamp(nextDueMillis - nowMillis, 0, maxTimeout.toMillis()));
    }

    long getPollCount() {
        return pollCount;
    }

    void addDueTime(long millis) {
        dueTimes.add(millis);
    }

    void removeDueTime(long millis) {
        dueTimes.remove(millis);
    }
}
