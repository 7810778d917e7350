package org.lexstream.runtime;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.RefreshStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects a full refresh that no task advances, as when a barrier is lost. Such a refresh leaves no lag, and live input
 * may keep the tasks committing, so the test is whether any task reports work on the refresh itself. One thread records
 * samples; any may read.
 */
final class RefreshStallDetector {
    private static final Logger LOG = LoggerFactory.getLogger(RefreshStallDetector.class);

    /** {@code activity} changes whenever a task works on the refresh. */
    record Position(long round, RefreshStatus.State state, long activity) {}

    private final Duration timeout;
    private @Nullable Position lastPosition;
    private long lastProgressAtMillis;
    private volatile @Nullable String stall;

    RefreshStallDetector(Duration timeout) {
        this.timeout = timeout;
    }

    /**
     * @param hasBacklog whether old records are unread, behind which a barrier may be waiting. It is called only after
     *     half the timeout without progress.
     */
    void recordSample(long nowMillis, Position position, BooleanSupplier hasBacklog) {
        long idleMillis = nowMillis - lastProgressAtMillis;
        if (position.state == RefreshStatus.State.IDLE
                || !position.equals(lastPosition)
                || (stall == null && 2 * idleMillis > timeout.toMillis() && hasBacklog.getAsBoolean())) {
            lastPosition = position;
            lastProgressAtMillis = nowMillis;
            if (stall != null) {
                LOG.info("the full refresh has resumed");
                stall = null;
            }
        } else if (idleMillis > timeout.toMillis()) {
            String description = "full refresh %d has made no progress in the state '%s' for %d s"
                    .formatted(position.round, position.state.name().toLowerCase(Locale.ROOT), idleMillis / 1000);
            if (stall == null) {
                LOG.warn(description);
            }
            stall = description;
        }
    }

    Optional<String> findStall() {
        return Optional.ofNullable(stall);
    }
}
