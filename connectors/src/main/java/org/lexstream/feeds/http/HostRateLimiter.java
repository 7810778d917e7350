package org.lexstream.feeds.http;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Enforces a minimum interval between the starts of requests to each host. A permit is never released, so an
 * unresponsive request blocks no other. Thread-safe.
 */
final class HostRateLimiter {
    private final Map<String, Long> nextPermitNanos = new HashMap<>();

    /** Returns the time until the next permit of {@code host}, which is negative or zero if one is available. */
    synchronized Duration getWait(String host) {
        long nowNanos = System.nanoTime();
        return Duration.ofNanos(nextPermitNanos.getOrDefault(host, nowNanos) - nowNanos);
    }

    /** Sleeps until the next permit of {@code host}, and schedules the following permit {@code interval} later. */
    void acquirePermit(String host, Duration interval) throws InterruptedException {
        long nowNanos = System.nanoTime();
        long permitNanos;
        synchronized (this) {
            nextPermitNanos.values().removeIf(next -> next - nowNanos < 0);
            permitNanos = nextPermitNanos.getOrDefault(host, nowNanos);
            nextPermitNanos.put(host, permitNanos + interval.toNanos());
        }
        TimeUnit.NANOSECONDS.sleep(permitNanos - nowNanos);
    }
}
