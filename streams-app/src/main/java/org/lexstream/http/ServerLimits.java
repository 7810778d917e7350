package org.lexstream.http;

import java.time.Duration;

/**
 * Timeouts and concurrency limits of a {@link WebServer}.
 *
 * @param idleTimeout time without progress after which a read, a write or an idle connection is closed
 * @param maxScanWait time that a scan waits for one of the {@code maxScans} permits before it is rejected
 * @param maxDownloads scans that wait, run or are being sent; each may have a temporary file
 */
public record ServerLimits(
        Duration idleTimeout,
        int maxConnections,
        int maxScans,
        Duration maxScanWait,
        int maxDownloads,
        int maxEventStreams) {
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_CONNECTIONS = 4_096;
    private static final int MAX_SCANS = 4;
    private static final Duration MAX_SCAN_WAIT = Duration.ofSeconds(2);
    private static final int MAX_DOWNLOADS = 16;
    private static final int MAX_EVENT_STREAMS = 64;

    public static final ServerLimits DEFAULT =
            new ServerLimits(IDLE_TIMEOUT, MAX_CONNECTIONS, MAX_SCANS, MAX_SCAN_WAIT, MAX_DOWNLOADS, MAX_EVENT_STREAMS);
}
