package org.lexstream.topology.support;

import java.time.Duration;
import java.time.InstantSource;
import org.apache.kafka.streams.processor.Cancellable;
import org.jspecify.annotations.Nullable;

/**
 * A punctuator that fires once for each request, and at most once between two polls of its thread. Streams runs due
 * punctuators after every record, so a processor that works in slices would otherwise pass one record for each slice.
 */
final class OneShotPunctuator {
    /** Starts a repeating wall-clock punctuation. */
    interface Timer {
        Cancellable start(Duration interval, Runnable action);
    }

    private final Timer timer;
    private final InstantSource clock;
    private final Runnable action;
    private @Nullable Cancellable pending;
    private long dueMillis;
    private long lastFiredPoll = -1;

    OneShotPunctuator(Timer timer, InstantSource clock, Runnable action) {
        this.timer = timer;
        this.clock = clock;
        this.action = action;
    }

    /** Runs the action after {@code delayMillis}, unless it is already due earlier. */
    void scheduleAfter(long delayMillis) {
        long delay = Math.max(1, delayMillis);
        if (pending == null || clock.millis() + delay < dueMillis) {
            cancel();
            pending = timer.start(Duration.ofMillis(delay), this::fire);
            dueMillis = clock.millis() + delay;
            PollTimer.ofCurrentThread().addDueTime(dueMillis);
        }
    }

    private void fire() {
        cancel();
        long pollCount = PollTimer.ofCurrentThread().getPollCount();
        if (pollCount == lastFiredPoll) {
            scheduleAfter(1);
        } else {
            lastFiredPoll = pollCount;
            action.run();
        }
    }

    void cancel() {
        if (pending != null) {
            PollTimer.ofCurrentThread().removeDueTime(dueMillis);
            pending.cancel();
            pending = null;
        }
    }
}
