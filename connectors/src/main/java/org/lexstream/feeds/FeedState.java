package org.lexstream.feeds;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.feeds.format.ShortDigest;

/**
 * The persistent state of one feed, stored as its Connect offset: the items currently in the feed and the most recently
 * removed ones. A timestamp cannot be the offset, because feeds add items with old dates and edit items without
 * changing the date.
 */
final class FeedState {
    /** The number of removed items to retain, because a cache or an editor may restore them. */
    static final int MAX_REMOVED_ITEMS = 300;

    /**
     * The state of a processed item.
     *
     * @param aliases hashes that identify the item if its id changes
     * @param versionHash the hash of its title, text and modification time in the feed
     * @param publishedHash the hash of the last published title and text
     * @param hasPage whether the published text came from the linked page
     * @param remainingPageAttempts how many more times the page will be requested
     * @param guidHash empty if the item has no GUID
     * @param day the publication date, or empty
     */
    record ItemState(
            String documentId,
            List<String> aliases,
            String versionHash,
            String publishedHash,
            boolean hasPage,
            int remainingPageAttempts,
            String guidHash,
            String day) {
        /**
         * The format of {@link #serialize}. A document id may contain spaces, from the fragment of its link. The offsets of
         * version 0.1.0 lack the last two fields.
         */
        private static final Pattern LINE_FORMAT = Pattern.compile(
                "(?<documentId>.*) (?<aliases>\\S*) (?<versionHash>\\S*) (?<publishedHash>\\S*) (?<origin>page|feed)"
                        + " (?<attempts>\\d+)(?: (?<guidHash>\\S*) (?<day>\\S*))?",
                Pattern.DOTALL);

        /** Returns whether an item has another GUID and another day, like the next issue of a bulletin at one link. */
        boolean isOtherIssue(String otherGuidHash, String otherDay) {
            return Stream.of(guidHash, day, otherGuidHash, otherDay).noneMatch(String::isEmpty)
                    && !guidHash.equals(otherGuidHash)
                    && !day.equals(otherDay);
        }

        private static ItemState parse(String line) {
            Matcher fields = LINE_FORMAT.matcher(line);
            if (!fields.matches()) {
                throw new IllegalArgumentException("the stored offset of a feed has the malformed item '" + line + "'");
            }
            return new ItemState(
                    fields.group("documentId"),
                    List.of(fields.group("aliases").split(",", -1)),
                    fields.group("versionHash"),
                    fields.group("publishedHash"),
                    fields.group("origin").equals("page"),
                    Integer.parseInt(fields.group("attempts")),
                    Objects.toString(fields.group("guidHash"), ""),
                    Objects.toString(fields.group("day"), ""));
        }

        private String serialize() {
            return String.join(
                    " ",
                    documentId,
                    String.join(",", aliases),
                    versionHash,
                    publishedHash,
                    hasPage ? "page" : "feed",
                    String.valueOf(remainingPageAttempts),
                    guidHash,
                    day);
        }
    }

    String title = "";
    String etag = "";
    String lastModified = "";
    long articleCount;

    /** The target of the feed's permanent redirect, or empty. It is stored only if it contains no key. */
    String movedUrl = "";

    /** The earliest next poll according to {@code Retry-After}. Unlike the backoff, it persists across restarts. */
    Instant notBefore = Instant.EPOCH;

    /** Keyed by {@link #computeItemKey} of the item's current id, least recently seen first. */
    private final Map<String, ItemState> items = new LinkedHashMap<>();

    static FeedState fromOffset(@Nullable Map<String, Object> offset) {
        FeedState state = new FeedState();
        if (offset != null) {
            state.title = getString(offset, "title");
            state.etag = getString(offset, "etag");
            state.lastModified = getString(offset, "lastModified");
            state.movedUrl = getString(offset, "movedUrl");
            state.articleCount = getLong(offset, "articles");
            state.notBefore = Instant.ofEpochMilli(getLong(offset, "notBefore"));
            getString(offset, "items").lines().forEach(line -> {
                int separatorIndex = line.indexOf(' ');
                state.items.put(line.substring(0, separatorIndex), ItemState.parse(line.substring(separatorIndex + 1)));
            });
        }
        return state;
    }

    private static String getString(Map<String, Object> offset, String key) {
        return Objects.toString(offset.get(key), "");
    }

    private static long getLong(Map<String, Object> offset, String key) {
        return offset.get(key) instanceof Number number ? number.longValue() : 0;
    }

    Map<String, Object> toOffset() {
        String serializedItems = items.entrySet().stream()
                .map(item -> item.getKey() + ' ' + item.getValue().serialize())
                .collect(Collectors.joining("\n"));
        return Map.of(
                "title",
                title,
                "etag",
                etag,
                "lastModified",
                lastModified,
                "movedUrl",
                FeedUrlMasker.mask(movedUrl).equals(movedUrl) ? movedUrl : "",
                "articles",
                articleCount,
                "notBefore",
                notBefore.toEpochMilli(),
                "items",
                serializedItems);
    }

    /** Returns the key of the item with {@code id}. It is a hash, so that an offset contains each long id only once. */
    static String computeItemKey(String id) {
        return ShortDigest.of(id);
    }

    Duration getRemainingDelay() {
        return Duration.between(Instant.now(), notBefore);
    }

    /**
     * Returns the state stored under {@code key}. If there is none, and a removed item (one not in {@code currentKeys})
     * shares one of {@code aliases}, moves that item's state to {@code key} and returns it.
     */
    @Nullable
    ItemState findItem(String key, List<String> aliases, Set<String> currentKeys) {
        if (!items.containsKey(key)) {
            items.entrySet().stream()
                    .filter(item -> !Collections.disjoint(item.getValue().aliases(), aliases))
                    .map(Map.Entry::getKey)
                    .filter(previousKey -> !currentKeys.contains(previousKey))
                    .findFirst()
                    .ifPresent(previousKey -> items.put(key, items.remove(previousKey)));
        }
        return items.get(key);
    }

    void putItem(String key, ItemState item) {
        items.remove(key);
        items.put(key, item);
    }

    void evictRemovedItems(Set<String> currentKeys) {
        List<String> removedKeys = items.keySet().stream()
                .filter(key -> !currentKeys.contains(key))
                .toList();
        removedKeys
                .subList(0, Math.max(0, removedKeys.size() - MAX_REMOVED_ITEMS))
                .forEach(items::remove);
    }
}
