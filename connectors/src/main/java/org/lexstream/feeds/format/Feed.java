package org.lexstream.feeds.format;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;

/**
 * A parsed feed of any format. A missing string field is empty.
 *
 * @param url the URL from which the feed was fetched, which may contain a key; empty for a file
 * @param siteUrl the URL of the publisher's home page
 */
public record Feed(String url, String title, String siteUrl, String language, List<FeedItem> items) {
    private static final String UNLINKED_ID_PREFIX = "item:";
    private static final int MAX_TITLE_LENGTH = 1000;

    /** Parses RSS 0.9x, 1.0 or 2.0, Atom or JSON Feed. Links are resolved against {@code url}. */
    public static Feed parse(String content, String url) throws FeedFormatException {
        String text = content.strip();
        if (text.isEmpty()) {
            throw new FeedFormatException("the content is empty; expected a feed");
        }
        return text.startsWith("{") ? JsonFeedParser.parse(text, url) : XmlFeedParser.parse(text, url);
    }

    /**
     * Returns the distinct items by document id, in feed order. The id is derived from the item's link, which is more
     * stable than a GUID and equal in all feeds of a publisher. An item without a unique link gets a hash of its GUID,
     * or else of its title or text.
     *
     * @param origin distinguishes this feed's hashed ids if it has no {@code siteUrl}, for example the feed URL
     */
    public Map<String, FeedItem> indexItemsById(String origin) {
        Set<String> sharedLinks = findSharedKeys(this::computeLinkId);
        Set<String> sharedGuids = findSharedKeys(FeedItem::guid);
        String namespace = siteUrl.isEmpty() ? origin : siteUrl;
        Map<String, FeedItem> itemsById = new LinkedHashMap<>();
        Set<List<String>> seenContents = new HashSet<>();
        for (FeedItem item : items) {
            String link = computeLinkId(item);
            if (!link.isEmpty() && !link.equals(UrlNormalizer.toDocumentId(siteUrl)) && !sharedLinks.contains(link)) {
                itemsById.putIfAbsent(
                        isOwnLink(item) ? link : UrlNormalizer.toDocumentId(link + '@' + getPublisherHost()), item);
            } else if (!getTitleOrText(item).isEmpty() && seenContents.add(List.of(link, item.title(), item.text()))) {
                boolean hasUniqueGuid = !item.guid().isEmpty() && !sharedGuids.contains(item.guid());
                String identity = hasUniqueGuid
                        ? item.guid()
                        : getTitleOrText(item) + item.parseDate(null).day();
                if (itemsById.putIfAbsent(UNLINKED_ID_PREFIX + ShortDigest.of(namespace, identity), item) != null) {
                    itemsById.put(UNLINKED_ID_PREFIX + ShortDigest.of(namespace, identity, item.text()), item);
                }
            }
        }
        return itemsById;
    }

    /** Returns the keys that two different articles have. */
    private Set<String> findSharedKeys(Function<FeedItem, String> keyFunction) {
        Map<String, FeedItem> firstItems = new HashMap<>();
        Set<String> sharedKeys = new HashSet<>();
        for (FeedItem item : items) {
            String key = keyFunction.apply(item);
            FeedItem first = firstItems.putIfAbsent(key, item);
            if (first != null && !isSameArticle(first, item)) {
                sharedKeys.add(key);
            }
        }
        return sharedKeys;
    }

    /** With equal titles, two items are one article if they have the same text, or are versions under one GUID. */
    private static boolean isSameArticle(FeedItem first, FeedItem second) {
        boolean areVersions = !first.guid().isEmpty()
                && first.guid().equals(second.guid())
                && first.dates().getFirst().equals(second.dates().getFirst());
        return getTitleOrText(first).equals(getTitleOrText(second))
                && (areVersions || first.text().equals(second.text()));
    }

    private String computeLinkId(FeedItem item) {
        return UrlNormalizer.toDocumentId(getArticleUrl(item));
    }

    private String getArticleUrl(FeedItem item) {
        return UrlNormalizer.normalizeUrl(FeedUrlMasker.removeFeedKeys(item.link(), url), "");
    }

    /**
     * Returns whether {@code item} links to the feed's own site. The item of a link blog or an aggregator is a comment
     * on the linked article, and must not replace it.
     */
    private boolean isOwnLink(FeedItem item) {
        String host = '.' + getHost(item.link());
        return getPublisherHost().isEmpty()
                || Stream.of(siteUrl, url)
                        .filter(ownUrl -> !ownUrl.isEmpty())
                        .map(ownUrl -> '.' + getHost(ownUrl))
                        .anyMatch(ownHost -> host.endsWith(ownHost) || (ownHost.endsWith(host) && isFeedHost(ownHost)));
    }

    /** Other subdomains, as on a blog platform, may belong to other authors than their parent domain. */
    private static boolean isFeedHost(String dottedHost) {
        return dottedHost.matches("\\.(feeds?|rss|news|m|api|edition)\\d*\\..*");
    }

    private String getPublisherHost() {
        return getHost(siteUrl.isEmpty() ? url : siteUrl);
    }

    private static String getHost(String url) {
        HttpUrl parsed = HttpUrl.parse(url);
        return parsed == null ? "" : parsed.host().replaceFirst("^www\\.", "");
    }

    /** Returns whether {@code id}, a key of {@link #indexItemsById}, was derived from a link. */
    public static boolean isLinkId(String id) {
        return !id.startsWith(UNLINKED_ID_PREFIX);
    }

    private static String getTitleOrText(FeedItem item) {
        return item.title().isEmpty() ? item.text() : item.title();
    }

    /** Converts {@code item} to an article with {@code text} and {@code date}. */
    public Article toArticle(FeedItem item, String text, @Nullable LocalDate date) {
        HttpUrl link = HttpUrl.parse(getArticleUrl(item));
        String source = title.isEmpty() && link != null ? link.host() : title;
        return new Article(
                text,
                truncateOrNull(item.title()),
                truncateOrNull(source),
                link == null ? null : link.toString(),
                date,
                MarkupText.parseLanguageCode(language),
                false);
    }

    private static @Nullable String truncateOrNull(String text) {
        return text.isEmpty() ? null : text.substring(0, Math.min(text.length(), MAX_TITLE_LENGTH));
    }
}
