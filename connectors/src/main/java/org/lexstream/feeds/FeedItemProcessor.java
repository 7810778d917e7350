package org.lexstream.feeds;

import static org.lexstream.feeds.http.FetchException.FailureType.DEFERRED;
import static org.lexstream.feeds.http.FetchException.FailureType.PERMANENT;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.FeedConfig.PageFetchMode;
import org.lexstream.feeds.FeedState.ItemState;
import org.lexstream.feeds.format.ArticleExtractor;
import org.lexstream.feeds.format.DecodedMarkup;
import org.lexstream.feeds.format.Feed;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.feeds.format.FeedItem;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.feeds.format.PublicationDate;
import org.lexstream.feeds.format.ShortDigest;
import org.lexstream.feeds.http.FetchException;
import org.lexstream.feeds.http.HttpFetcher;
import org.lexstream.feeds.http.PageCrawler;

/** Processes one fetched feed: publishes new and edited items, replacing teasers with the text of the linked page. */
final class FeedItemProcessor {
    /** Keeps the offset below Kafka's default record size limit, even with ids of maximum length. */
    private static final int MAX_ITEMS = 2500;

    /** In chars; the text fits in one record at 3 bytes per char. */
    private static final int MAX_TEXT_LENGTH = 300_000;

    private static final int MAX_PAGE_ATTEMPTS = 4;

    /** The extracted text of a page, or an empty text and the number of further attempts. */
    private record PageResult(String text, int remainingAttempts) {
        static final PageResult NOT_REQUESTED = new PageResult("", 0);
    }

    private final Feed feed;
    private final HttpUrl feedUrl;
    private final PageFetchMode pageFetchMode;
    private final PageCrawler pageCrawler;
    private final FeedState state;
    private final SourceRecordBatcher batcher;

    private boolean isComplete = true;
    private int missingPageCount;
    private String lastPageError = "";
    private int oversizedItemCount;
    private int unreadableDateCount;
    private String lastDateError = "";

    FeedItemProcessor(
            Feed feed,
            HttpUrl feedUrl,
            PageFetchMode pageFetchMode,
            PageCrawler pageCrawler,
            FeedState state,
            SourceRecordBatcher batcher) {
        this.feed = feed;
        this.feedUrl = feedUrl;
        this.pageFetchMode = pageFetchMode;
        this.pageCrawler = pageCrawler;
        this.state = state;
        this.batcher = batcher;
    }

    /** Processes the first {@value #MAX_ITEMS} items and returns a summary for the health record. */
    String processItems() throws InterruptedException {
        Map<String, FeedItem> itemsById =
                feed.indexItemsById(FeedUrlMasker.removeUserInfo(feedUrl).toString());
        List<Map.Entry<String, FeedItem>> items =
                itemsById.entrySet().stream().limit(MAX_ITEMS).toList();
        Set<String> currentKeys = items.stream()
                .map(item -> FeedState.computeItemKey(item.getKey()))
                .collect(Collectors.toSet());
        state.evictRemovedItems(currentKeys);
        for (Map.Entry<String, FeedItem> item : items) {
            processItem(item.getKey(), item.getValue(), currentKeys);
        }
        return formatSummary(items.size(), itemsById.size() - items.size());
    }

    /** Returns whether no page fetch is pending a retry. */
    boolean isComplete() {
        return isComplete;
    }

    private String formatSummary(int processedCount, int excessCount) {
        StringJoiner summary = new StringJoiner("; ");
        summary.add(processedCount == 1 ? "1 item" : processedCount + " items");
        if (excessCount > 0) {
            summary.add(excessCount + " skipped above the limit of " + MAX_ITEMS + " items");
        }
        if (oversizedItemCount > 0) {
            summary.add(oversizedItemCount + " skipped above the limit of " + MAX_TEXT_LENGTH + " characters");
        }
        if (unreadableDateCount > 0) {
            summary.add(unreadableDateCount + " with an unreadable date: " + lastDateError);
        }
        if (missingPageCount > 0) {
            summary.add(missingPageCount + " without the page: " + lastPageError);
        }
        return summary.toString();
    }

    private void processItem(String id, FeedItem item, Set<String> currentKeys) throws InterruptedException {
        String key = FeedState.computeItemKey(id);
        PublicationDate date = item.parseDate(null);
        if (date.error() != null) {
            unreadableDateCount++;
            lastDateError = date.error();
        }
        List<String> aliases = computeAliases(id, item, String.valueOf(date.day()));
        String versionHash = ShortDigest.of(item.title(), item.text(), item.revision());
        ItemState previous = state.findItem(key, aliases, currentKeys);
        String guidHash = item.guid().isEmpty() ? "" : ShortDigest.of(item.guid());
        String day = Objects.toString(date.day(), "");
        String newDocumentId = id;
        if (previous != null
                && previous.isOtherIssue(guidHash, day)
                && !previous.versionHash().equals(versionHash)) {
            newDocumentId = id + '~' + guidHash;
            previous = null;
        }
        int pageAttempts = MAX_PAGE_ATTEMPTS;
        if (previous != null && previous.versionHash().equals(versionHash)) {
            pageAttempts = previous.remainingPageAttempts();
            if (pageAttempts == 0) {
                state.putItem(key, previous);
                return;
            }
        }

        boolean needsPage = shouldFetchPage(id, item);
        PageResult page = needsPage ? fetchPage(item, pageAttempts) : PageResult.NOT_REQUESTED;
        isComplete &= page.remainingAttempts() == 0;
        boolean hasPage = page.text().length() > item.text().length();
        String text = hasPage ? page.text() : item.text();
        String contentHash = ShortDigest.of(item.title(), text);
        if (previous != null && previous.hasPage() && needsPage && page.text().isEmpty()) {
            // Keep the full text of the previous version instead of overwriting it with the new teaser.
            hasPage = true;
            contentHash = previous.publishedHash();
        }

        String documentId = previous == null ? newDocumentId : previous.documentId();
        boolean isChanged = previous == null || !previous.publishedHash().equals(contentHash);
        boolean isEmpty = text.isEmpty() && item.title().isEmpty();
        if (text.length() > MAX_TEXT_LENGTH) {
            oversizedItemCount++;
        } else if (isChanged && !isEmpty) {
            batcher.addArticle(documentId, feed.toArticle(item, text, selectDay(date)));
        }
        state.putItem(
                key,
                new ItemState(
                        documentId,
                        aliases,
                        versionHash,
                        contentHash,
                        hasPage,
                        page.remainingAttempts(),
                        guidHash,
                        day));
    }

    /**
     * Returns hashes that identify {@code item} after its id changes: of its text, and of its GUID (if the id is a link)
     * or its title (otherwise). The date distinguishes the issues of a daily column with constant title and teaser.
     */
    private static List<String> computeAliases(String id, FeedItem item, String date) {
        boolean isLinkId = Feed.isLinkId(id);
        String textAlias = ShortDigest.of(item.title(), item.text(), isLinkId ? date : "");
        String secondaryId = isLinkId ? item.guid() : item.title();
        // A small number may be only the item's index in the feed.
        if (secondaryId.matches("\\d{0,3}")) {
            return List.of(textAlias);
        }
        return List.of(textAlias, ShortDigest.of(secondaryId, date));
    }

    /** An item with no date or a future one is news of the day of the poll. An unreadable date may be any day. */
    private static @Nullable LocalDate selectDay(PublicationDate date) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        LocalDate day = date.day();
        if (day == null) {
            return date.error() == null ? today : null;
        }
        // One day of tolerance covers time zones ahead of UTC.
        return day.isAfter(today.plusDays(1)) ? today : day;
    }

    /** A link that is shared by several items, or that has a fragment, targets a page with more than this item. */
    private boolean shouldFetchPage(String id, FeedItem item) {
        if (!Feed.isLinkId(id) || item.link().contains("#")) {
            return false;
        }
        return switch (pageFetchMode) {
            case ALWAYS -> true;
            case TEASERS -> item.isTeaser();
            case NEVER -> false;
        };
    }

    private PageResult fetchPage(FeedItem item, int remainingAttempts) throws InterruptedException {
        // Publish the preceding items before a potentially slow request.
        batcher.flush();
        try {
            HttpFetcher.FetchResponse response = pageCrawler.fetchPage(HttpUrl.get(item.link()), feedUrl);
            return new PageResult(
                    ArticleExtractor.extractArticle(DecodedMarkup.decode(response.body(), response.getCharset())
                                    .text())
                            .getText(),
                    0);
        } catch (FetchException e) {
            // A deferral is the consequence of an earlier error, whose message is more informative.
            if (e.getFailureType() != DEFERRED || missingPageCount == 0) {
                lastPageError = String.valueOf(e.getMessage());
            }
            missingPageCount++;
            return switch (e.getFailureType()) {
                case PERMANENT, GONE -> new PageResult("", 0);
                case DEFERRED -> new PageResult("", remainingAttempts);
                case TRANSIENT, HOST_UNAVAILABLE -> new PageResult("", remainingAttempts - 1);
            };
        } catch (FeedFormatException e) {
            lastPageError = String.valueOf(e.getMessage());
            missingPageCount++;
            return new PageResult("", 0);
        }
    }
}
