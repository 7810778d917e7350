package org.lexstream.feeds.format;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads what an HTML page declares about its article. */
final class PageMetadata {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String DATE_META_SELECTOR = "meta[property=article:published_time], "
            + "meta[name~=(?i)^(article[:.]published(_time)?|(dc|dcterms)[.:](date|issued|date.issued)"
            + "|date|pubdate|publish[-_]?date|parsely-pub-date|sailthru.date|citation_publication_date)$]";
    private static final Pattern DATE_IN_URL = Pattern.compile("/((?:19|20)\\d\\d[/-]\\d\\d[/-]\\d\\d)\\b");

    private PageMetadata() {}

    /** Returns the {@code content}, {@code href} or {@code datetime} of the first match of {@code selector}, or "". */
    static String findValue(Element page, String selector) {
        return findValues(page, selector).findFirst().orElse("");
    }

    private static Stream<String> findValues(Element root, String selector) {
        return root.selectStream(selector)
                .map(element -> Stream.of("content", "href", "datetime")
                        .map(name -> element.attr(name).strip())
                        .filter(value -> !value.isEmpty())
                        .findFirst()
                        .orElse(""));
    }

    /** Returns the publication dates in the {@code meta} elements and the JSON-LD of {@code page}. */
    static List<String> findDeclaredDates(Document page) {
        return Stream.concat(
                        findValues(page, DATE_META_SELECTOR),
                        page.select("script[type*=ld+json]").stream()
                                .flatMap(script -> findJsonLdNodes(parseJson(script.data())))
                                .map(node -> node.path("datePublished").asText("")))
                .toList();
    }

    /** Returns the publication dates that are marked up in {@code container}, then the one in {@code url}. */
    static List<String> findMarkedUpDates(Element container, String url) {
        return Stream.of(
                        findValues(container, "[itemprop~=datePublished], time[pubdate]"),
                        findValues(container, "article time[datetime], main header time[datetime]"),
                        DATE_IN_URL.matcher(url).results().map(match -> match.group(1)))
                .flatMap(dates -> dates)
                .toList();
    }

    /** Returns the nodes that describe the page itself. Other nested nodes describe related articles or comments. */
    private static Stream<JsonNode> findJsonLdNodes(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream()
                    .sorted(Comparator.comparing(
                            item -> !item.path("@type").toString().matches(".*(Article|Posting).*")))
                    .flatMap(PageMetadata::findJsonLdNodes);
        }
        if (!node.isObject()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(node),
                Stream.of("@graph", "mainEntity").map(node::path).flatMap(PageMetadata::findJsonLdNodes));
    }

    private static JsonNode parseJson(String text) {
        try {
            // Pages often have unescaped line breaks in their strings.
            return JSON.readTree(MarkupText.collapseWhitespace(text));
        } catch (JacksonException _) {
            return JSON.missingNode();
        }
    }
}
