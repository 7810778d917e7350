package org.lexstream.lexicon.admin;

import java.time.Duration;
import java.time.Instant;

/**
 * Decides when the background search for trends is due. A search scans the corpus, so a large corpus must first change by
 * a share of its size: the cost of a change then stays proportional to the change. Not thread-safe.
 */
final class TrendSchedule {
    /** A search of up to this many tokens takes about a second, and follows every change. */
    private static final long SMALL_CORPUS_TOKENS = 2_000_000;

    private static final double MIN_CHANGED_SHARE = 0.01;

    /** Any change is searched after this time. */
    private static final Duration MAX_DELAY = Duration.ofHours(6);

    /** The pause after a search, as a multiple of its duration. It limits detection to 2% of a core. */
    private static final int COOLDOWN_FACTOR = 50;

    private Instant lastSearchTime;
    private Instant cooldownEnd = Instant.MIN;

    TrendSchedule(Instant startTime) {
        lastSearchTime = startTime;
    }

    /** {@code changedTokens} counts those added or removed since the last search. */
    boolean isDue(long changedTokens, long corpusTokens, Instant now) {
        return changedTokens > 0
                && !now.isBefore(cooldownEnd)
                && (corpusTokens <= SMALL_CORPUS_TOKENS
                        || changedTokens >= MIN_CHANGED_SHARE * corpusTokens
                        || !now.isBefore(lastSearchTime.plus(MAX_DELAY)));
    }

    /** Records a search, after which the next one waits for at least {@code minPause}. */
    void recordSearch(Instant startTime, Instant endTime, Duration minPause) {
        lastSearchTime = endTime;
        cooldownEnd =
                endTime.plus(minPause).plus(Duration.between(startTime, endTime).multipliedBy(COOLDOWN_FACTOR));
    }
}
