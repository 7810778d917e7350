package org.lexstream.lexicon.query;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.FeedHealth;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.text.Word;

/**
 * The health of a feed, as reported by whichever worker polls it.
 *
 * @param state "ok", "failing", or "overdue" if no worker has polled the feed on schedule
 * @param failures number of consecutive failed polls
 * @param articles number of articles sent so far, including updates
 */
public record FeedStatus(
        String url,
        @Nullable String title,
        String state,
        String message,
        int failures,
        long articles,
        String checkedAt,
        String nextCheckAt) {
    /** Tolerated delay after the scheduled time. A poll that fetches many pages can take this long. */
    private static final Duration OVERDUE_THRESHOLD = Duration.ofMinutes(30);

    /** Delay after which a feed is assumed to have been removed from the configuration. */
    private static final Duration EXPIRY_THRESHOLD = Duration.ofDays(7);

    /** Returns the feeds that have not expired at {@code now}, ordered by URL. */
    public static List<FeedStatus> readAll(ReplicaReader replica, Instant now) {
        List<FeedStatus> feeds = new ArrayList<>();
        replica.getTable(Tables.FEED_HEALTH).forEach((_, health) -> {
            Duration delay = Duration.between(health.getNextCheckAt(), now);
            if (delay.compareTo(EXPIRY_THRESHOLD) < 0) {
                feeds.add(new FeedStatus(
                        FeedUrlMasker.mask(Word.cleanText(health.getUrl())),
                        health.getTitle(),
                        getState(health, delay),
                        Word.cleanText(health.getMessage()),
                        health.getFailures(),
                        health.getArticles(),
                        health.getCheckedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
                        health.getNextCheckAt().truncatedTo(ChronoUnit.SECONDS).toString()));
            }
        });
        return feeds;
    }

    private static String getState(FeedHealth health, Duration delay) {
        if (delay.compareTo(OVERDUE_THRESHOLD) > 0) {
            return "overdue";
        }
        return health.getFailures() > 0 ? "failing" : "ok";
    }
}
