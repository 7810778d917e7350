package org.lexstream.synonyms;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one target current: applies the deletion limit, schedules retries and records the state. One thread updates. */
final class TargetUpdater {
    private static final Logger LOG = LoggerFactory.getLogger(TargetUpdater.class);
    /** The number of rules that may always be deleted, regardless of {@code synonyms.max.deletion.share}. */
    private static final int MIN_DELETION_ALLOWANCE = 10;

    /** The interval at which a target is compared with unchanged rules, and the longest retry backoff. */
    private static final Duration CHECK_INTERVAL = Duration.ofMinutes(1);

    private final SynonymTarget target;
    private final SynonymDeliveryConfig config;
    private @Nullable List<SynonymRule> deliveredRules;
    /** The highest rule count seen in the target, so that the deletion limit applies cumulatively. */
    private int peakRuleCount;

    private long nextCheckNanos = System.nanoTime();
    private volatile SynonymTargetStatus status;

    TargetUpdater(SynonymTarget target, SynonymDeliveryConfig config) {
        this.target = target;
        this.config = config;
        status = new SynonymTargetStatus(
                target.getType(), target.getLocation(), "starting", "reading the lexicon", 0, 0, null, null);
    }

    SynonymTargetStatus getStatus() {
        return status;
    }

    /** Delivers {@code rules} if they have changed or a check is due. After a failure, only once the backoff has elapsed. */
    void updateIfDue(SynonymRules rules) {
        boolean isChanged = status.failures() == 0 && !rules.rules().equals(deliveredRules);
        if (!isChanged && System.nanoTime() - nextCheckNanos < 0) {
            return;
        }
        try {
            checkDeletionLimit(rules.rules().size());
            recordSuccess(rules, target.publishRules(rules.rules()));
        } catch (IOException e) {
            recordFailure(e instanceof FileSystemException ? e.toString() : String.valueOf(e.getMessage()));
        }
    }

    private void checkDeletionLimit(int ruleCount) throws IOException {
        int storedCount = target.countRules();
        peakRuleCount = storedCount == 0 ? 0 : Math.max(peakRuleCount, storedCount);
        if (peakRuleCount - ruleCount
                > Math.max(MIN_DELETION_ALLOWANCE, peakRuleCount * config.getMaxDeletionShare())) {
            throw new IOException(
                    "the rule count would drop from %d to %d. To accept this, delete the stored rules or raise %s"
                            .formatted(peakRuleCount, ruleCount, SynonymDeliveryConfig.MAX_DELETION_SHARE));
        }
    }

    private void recordSuccess(SynonymRules rules, boolean isPublished) {
        String now = formatCurrentTime();
        if (isPublished) {
            LOG.info("{}: {}", target.getLocation(), rules.formatSummary());
        }
        deliveredRules = rules.rules();
        nextCheckNanos = System.nanoTime() + CHECK_INTERVAL.toNanos();
        status = new SynonymTargetStatus(
                target.getType(),
                target.getLocation(),
                "ok",
                rules.formatSummary(),
                rules.rules().size(),
                0,
                isPublished ? now : status.deliveredAt(),
                now);
    }

    private void recordFailure(String cause) {
        SynonymTargetStatus previous = status;
        if (!cause.equals(previous.message()) && !Thread.currentThread().isInterrupted()) {
            LOG.error("{} is not current, and will be retried: {}", target.getLocation(), cause);
        }
        Duration backoff = config.getInterval().multipliedBy(1L << Math.min(previous.failures(), 16));
        nextCheckNanos = System.nanoTime()
                + Collections.min(List.of(backoff, CHECK_INTERVAL)).toNanos();
        status = new SynonymTargetStatus(
                target.getType(),
                target.getLocation(),
                "failing",
                cause,
                previous.rules(),
                previous.failures() + 1,
                previous.deliveredAt(),
                formatCurrentTime());
    }

    private static String formatCurrentTime() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
