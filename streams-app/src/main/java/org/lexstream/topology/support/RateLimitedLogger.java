package org.lexstream.topology.support;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs at most one warning a minute, so that a faulty producer cannot fill the log. Not thread-safe. */
public final class RateLimitedLogger {
    private static final long MIN_INTERVAL_MILLIS = Duration.ofMinutes(1).toMillis();

    private final Logger logger;
    private final TaskScheduler clock;
    private long nextMillis;

    public RateLimitedLogger(Class<?> owner, TaskScheduler clock) {
        this.logger = LoggerFactory.getLogger(owner);
        this.clock = clock;
    }

    /** {@code message} may quote input, so its control characters are replaced. */
    public void logWarning(String message) {
        if (clock.getCurrentMillis() >= nextMillis) {
            nextMillis = clock.getCurrentMillis() + MIN_INTERVAL_MILLIS;
            logger.warn("{}", message.replaceAll("\\p{Cntrl}", " "));
        }
    }
}
