package org.lexstream.feeds;

import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.format.DecodedMarkup;
import org.lexstream.feeds.format.Feed;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.feeds.http.FetchException;
import org.lexstream.feeds.http.HttpFetcher;
import org.lexstream.feeds.http.PageCrawler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls one feed, publishes its health and computes the delay until the next poll. Used by one thread at a time. */
final class FeedPoller {
    private static final Logger LOG = LoggerFactory.getLogger(FeedPoller.class);
    private static final Duration MAX_BACKOFF = Duration.ofHours(6);
    private static final int MAX_BACKOFF_EXPONENT = 20;
    private static final String ACCEPT_HEADER =
            "application/rss+xml, application/atom+xml, application/feed+json, */*;q=0.8";
    private static final int MAX_SERVER_TEXT_LENGTH = 500;

    private static final String GONE_MESSAGE = "HTTP 410: permanently removed; not polled again until a restart";

    private final HttpUrl url;
    private final FeedConfig config;
    private final HttpFetcher fetcher;
    private final PageCrawler pageCrawler;
    private final FeedState state;
    private final SourceRecordBatcher batcher;
    private int consecutiveFailures;
    private String lastSummary = "";
    private boolean isGone;

    FeedPoller(
            HttpUrl url,
            FeedConfig config,
            HttpFetcher fetcher,
            PageCrawler pageCrawler,
            FeedState state,
            SourceRecordBatcher batcher) {
        this.url = url;
        this.config = config;
        this.fetcher = fetcher;
        this.pageCrawler = pageCrawler;
        this.state = state;
        this.batcher = batcher;
    }

    /** Polls once and returns the delay until the next poll. A failure is published as feed health, not thrown. */
    Duration poll() throws InterruptedException {
        String message;
        Duration retryAfter = Duration.ZERO;
        try {
            message = isGone ? GONE_MESSAGE : fetchAndProcessFeed() + describeMove();
            consecutiveFailures = isGone ? consecutiveFailures : 0;
        } catch (FetchException e) {
            retryAfter = e.getRetryAfter();
            isGone = e.getFailureType() == FetchException.FailureType.GONE;
            if (e.getFailureType() == FetchException.FailureType.PERMANENT) {
                // The redirect may have changed, so the next poll starts from the configured URL.
                state.movedUrl = "";
            }
            message = recordFailure(isGone ? GONE_MESSAGE : String.valueOf(e.getMessage()), null);
        } catch (FeedFormatException e) {
            message = recordFailure(String.valueOf(e.getMessage()), null);
        } catch (RuntimeException | StackOverflowError e) {
            message = recordFailure("unexpected error while processing the feed: " + e, e);
        }
        state.notBefore = retryAfter.isZero() ? Instant.EPOCH : Instant.now().plus(retryAfter);
        Duration delay = Collections.max(List.of(config.getPollInterval(), retryAfter, computeBackoff()));
        batcher.addHealth(
                consecutiveFailures, sanitizeServerText(message), Instant.now().plus(delay));
        batcher.flush();
        return delay;
    }

    /** Counts a failure, logs it if it is the first in a row, and returns {@code message}. */
    private String recordFailure(String message, @Nullable Throwable unexpectedCause) throws InterruptedException {
        if (Thread.interrupted()) {
            // Stopping the task cancels its requests, which is not a failure of the feed.
            throw new InterruptedException();
        }
        if (consecutiveFailures == 0) {
            LOG.warn("{}: {}", SourceRecordBatcher.getFeedId(url), sanitizeServerText(message), unexpectedCause);
        }
        consecutiveFailures++;
        return message;
    }

    private String describeMove() {
        return state.movedUrl.isEmpty() ? "" : "; moved permanently to " + FeedUrlMasker.mask(state.movedUrl);
    }

    private Duration computeBackoff() {
        int exponent = Math.clamp(consecutiveFailures - 1L, 0, MAX_BACKOFF_EXPONENT);
        Duration backoff = config.getPollInterval().multipliedBy(1L << exponent);
        return Collections.min(List.of(backoff, MAX_BACKOFF));
    }

    /** Sends a conditional GET, processes the items, and returns a summary for the health record. */
    private String fetchAndProcessFeed() throws FetchException, FeedFormatException, InterruptedException {
        Map<String, String> headers = new HashMap<>(
                Map.of("Accept", ACCEPT_HEADER, "If-None-Match", state.etag, "If-Modified-Since", state.lastModified));
        headers.values().removeIf(String::isEmpty);
        HttpFetcher.FetchResponse response =
                fetcher.fetchFeed(Objects.requireNonNullElse(HttpUrl.parse(state.movedUrl), url), url, headers);
        HttpUrl permanentUrl = FeedUrlMasker.removeUserInfo(response.permanentUrl());
        state.movedUrl = permanentUrl.equals(FeedUrlMasker.removeUserInfo(url)) ? "" : permanentUrl.toString();
        if (response.status() == HTTP_NOT_MODIFIED) {
            return lastSummary.isEmpty() ? "not modified" : "not modified (" + lastSummary + ")";
        }
        DecodedMarkup content = DecodedMarkup.decode(response.body(), response.getCharset());
        Feed feed = Feed.parse(content.text(), response.url().toString());
        state.title = sanitizeServerText(feed.title());
        // The cache validators are stored only after all items are complete: a 304 would hide the pending items.
        state.etag = "";
        state.lastModified = "";
        FeedItemProcessor processor =
                new FeedItemProcessor(feed, url, config.getPageFetchMode(), pageCrawler, state, batcher);
        lastSummary = processor.processItems();
        if (content.firstInvalidLine() > 0) {
            lastSummary += "; words that are not valid %s are left out, from line %d"
                    .formatted(content.charset(), content.firstInvalidLine());
        }
        if (processor.isComplete()) {
            state.etag = sanitizeServerText(response.getHeader("ETag"));
            state.lastModified = sanitizeServerText(response.getHeader("Last-Modified"));
        }
        return lastSummary;
    }

    /** Truncates untrusted {@code text} and replaces its control characters, for use in records and terminals. */
    private static String sanitizeServerText(String text) {
        return text.substring(0, Math.min(text.length(), MAX_SERVER_TEXT_LENGTH))
                .replaceAll("\\p{Cc}", " ");
    }
}
