package org.lexstream.feeds.format;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;

/** Parses JSON Feed 1.0 and 1.1. */
final class JsonFeedParser {
    private static final ObjectMapper JSON = new ObjectMapper();

    private JsonFeedParser() {}

    static Feed parse(String json, String baseUrl) throws FeedFormatException {
        JsonNode feed;
        try {
            feed = JSON.readTree(json);
        } catch (JacksonException e) {
            String location =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new FeedFormatException("invalid JSON" + location + ": " + e.getOriginalMessage());
        }
        if (!feed.path("items").isArray()) {
            throw new FeedFormatException("this is JSON, but not a JSON Feed: it has no items array");
        }
        String siteUrl = UrlNormalizer.normalizeUrl(getString(feed, "home_page_url"), baseUrl);
        List<FeedItem> items = new ArrayList<>();
        for (JsonNode item : feed.path("items")) {
            String html = MarkupText.extractText(getString(item, "content_html"));
            String content = html.isEmpty() ? getPlainText(item, "content_text") : html;
            items.add(new FeedItem(
                    getString(item, "id"),
                    UrlNormalizer.resolveUrl(getString(item, "url"), baseUrl.isEmpty() ? siteUrl : baseUrl),
                    MarkupText.collapseWhitespace(getPlainText(item, "title")),
                    content.isEmpty() ? getPlainText(item, "summary") : content,
                    !content.isEmpty(),
                    List.of(getString(item, "date_published"), getString(item, "date_modified")),
                    getString(item, "date_modified")));
        }
        return new Feed(
                baseUrl,
                MarkupText.collapseWhitespace(getPlainText(feed, "title")),
                siteUrl,
                getString(feed, "language"),
                items);
    }

    private static String getPlainText(JsonNode object, String field) {
        return MarkupText.stripMarkup(getString(object, field)).strip();
    }

    private static String getString(JsonNode object, String field) {
        return object.path(field).asText("").strip();
    }
}
