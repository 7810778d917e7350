package org.lexstream.lexicon.admin;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.TrendReporter;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs trend detection in the background when the {@link TrendSchedule} says so, and sends the results to the
 * coordinator, which publishes each event once. Otherwise a check reads only the refresh status.
 */
public final class TrendMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TrendMonitor.class);
    private static final int CHECK_INTERVAL_SECONDS = 2;
    private static final Duration RETRY_DELAY = Duration.ofMinutes(1);
    private static final int MAX_EVENTS = 200;

    private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("lexstream-trends").daemon().factory());

    private final LexiconClient client;
    private final TrendReporter reporter;
    private final TrendSchedule schedule = new TrendSchedule(Instant.now());

    private TrendMonitor(LexiconClient client, TrendReporter reporter) {
        this.client = client;
        this.reporter = reporter;
    }

    /** Starts the periodic checks. The caller must close the result. */
    public static TrendMonitor start(LexiconClient client, TrendReporter reporter) {
        TrendMonitor monitor = new TrendMonitor(client, reporter);
        var _ = monitor.scheduler.scheduleWithFixedDelay(
                monitor::checkTrends, CHECK_INTERVAL_SECONDS, CHECK_INTERVAL_SECONDS, TimeUnit.SECONDS);
        return monitor;
    }

    private void checkTrends() {
        Instant startTime = Instant.now();
        try {
            RefreshStatus status = client.getReplica().getRefreshStatus();
            // A recovery can reset the count of changes.
            long changedTokens = Math.abs(status.completedChanges() - status.trendChanges());
            if (status.state() == RefreshStatus.State.IDLE
                    && status.newestDay() != RefreshStatus.NO_DAY
                    && schedule.isDue(changedTokens, status.completedTokens(), startTime)) {
                client.sendControlMessage(new ControlMessage.TrendsDetected(
                        status.completedChanges(), status.newestDay(), reporter.findEvents(MAX_EVENTS)));
                schedule.recordSearch(startTime, Instant.now(), Duration.ZERO);
            }
        } catch (RuntimeException e) {
            schedule.recordSearch(startTime, Instant.now(), RETRY_DELAY);
            if (!scheduler.isShutdown()) {
                LOG.warn("trend detection failed, and will be retried: {}", e.toString());
            }
        }
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }
}
