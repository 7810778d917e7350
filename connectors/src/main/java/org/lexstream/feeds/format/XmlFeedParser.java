package org.lexstream.feeds.format;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.ParseSettings;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Parses RSS 0.9x, 1.0 and 2.0, and Atom. Feeds are often not well-formed, so a lenient parser is used. */
final class XmlFeedParser {
    private static final Set<String> ROOT_ELEMENT_NAMES = Set.of("rss", "rdf", "feed");
    private static final int MAX_DEPTH = 64;

    private final XmlNames names;
    private final String feedUrl;

    private XmlFeedParser(Element root, String feedUrl) {
        this.names = new XmlNames(root);
        this.feedUrl = feedUrl;
    }

    static Document parseDocument(String xml) {
        Document document = Jsoup.parse(
                xml, "", Parser.xmlParser().settings(ParseSettings.htmlDefault).setMaxDepth(MAX_DEPTH));
        document.outputSettings().prettyPrint(false);
        return document;
    }

    static Feed parse(String xml, String feedUrl) throws FeedFormatException {
        Document document = parseDocument(xml);
        Element root = document.children().stream()
                .filter(element -> ROOT_ELEMENT_NAMES.contains(element.tag().localName()))
                .findFirst()
                .orElseThrow(() -> createNotAFeedException(document, feedUrl));
        if (!xml.toLowerCase(Locale.ROOT).contains("</" + root.normalName()) && root.childNodeSize() > 0) {
            throw new FeedFormatException("the feed is truncated: missing </" + root.normalName() + ">");
        }
        return new XmlFeedParser(root, feedUrl).parseFeed(root);
    }

    private static FeedFormatException createNotAFeedException(Document document, String feedUrl) {
        if (document.selectFirst("opml") != null) {
            return new FeedFormatException("this is an OPML list of feeds, not a feed");
        } else if (document.selectFirst("html, head, body") == null) {
            return new FeedFormatException("this is not an RSS, Atom or JSON feed");
        }
        Element link = document.selectFirst("link[rel=alternate][type~=rss|atom|feed]");
        String alternateUrl = link == null ? "" : UrlNormalizer.resolveUrl(link.attr("href"), feedUrl);
        return new FeedFormatException("this is an HTML page, not a feed"
                + (alternateUrl.isEmpty() ? "" : "; it names " + FeedUrlMasker.mask(alternateUrl) + " as its feed"));
    }

    private Feed parseFeed(Element root) {
        Element metadata = Objects.requireNonNullElse(findChild(root, "channel"), root);
        String siteUrl = UrlNormalizer.normalizeUrl(findLink(metadata, feedUrl), "");
        List<FeedItem> items = root.stream()
                .filter(element -> element.tag().localName().matches("item|entry"))
                .filter(element -> !names.getName(element).contains(":"))
                .map(element -> parseItem(element, feedUrl.isEmpty() ? siteUrl : feedUrl))
                .toList();
        String language = getChildText(metadata, "language", "dc:language");
        return new Feed(
                feedUrl, findTitle(metadata), siteUrl, language.isEmpty() ? root.attr("xml:lang") : language, items);
    }

    private FeedItem parseItem(Element item, String documentUrl) {
        String content = extractText(findChild(item, "content:encoded", "content", "atom:content"));
        String summary = extractText(findChild(item, "description", "summary", "atom:summary", "dc:description"));
        if (content.isEmpty() && summary.isEmpty()) {
            summary = extractText(findMediaDescription(item));
        }
        boolean isContent = !content.isEmpty() && 2 * content.length() >= summary.length();
        String guid = getChildText(item, "guid", "id");
        String link = findLink(item, documentUrl);
        Element permalink = findChild(item, "guid");
        boolean isPermalink = link.isEmpty()
                && permalink != null
                && !permalink.attr("ispermalink").equals("false");
        String updated = getChildText(item, "updated", "atom:updated", "a10:updated", "modified", "dcterms:modified");
        return new FeedItem(
                guid.isEmpty() ? item.attr("rdf:about") : guid,
                isPermalink ? UrlNormalizer.resolveUrl(guid, "") : link,
                findTitle(item),
                isContent ? content : summary,
                isContent,
                List.of(
                        getChildText(item, "pubdate", "published", "atom:published", "issued"),
                        getChildText(item, "dc:date", "dcterms:issued"),
                        updated),
                updated);
    }

    /** Media RSS allows the description in the item, in its {@code media:group} and in a {@code media:content}. */
    private @Nullable Element findMediaDescription(Element item) {
        Element summary = findChild(item, "itunes:summary", "media:description", "itunes:subtitle");
        if (summary != null) {
            return summary;
        }
        return item.stream()
                .filter(element -> names.getName(element).equals("media:description") && element.hasText())
                .findFirst()
                .orElse(null);
    }

    /** Applies the {@code xml:base} of {@code element} and its ancestors to {@code documentUrl}. */
    private static String resolveBaseUrl(Element element, String documentUrl) {
        Element parent = element.parent();
        String baseUrl = parent == null ? documentUrl : resolveBaseUrl(parent, documentUrl);
        String ownBase = UrlNormalizer.resolveUrl(element.attr("xml:base"), baseUrl);
        return ownBase.isEmpty() ? baseUrl : ownBase;
    }

    /** Returns the RSS link, or else the alternate Atom link, preferably that of an HTML page. */
    private String findLink(Element parent, String documentUrl) {
        Element link = findChild(parent, "feedburner:origlink", "link");
        if (link != null && !link.hasAttr("href")) {
            return UrlNormalizer.resolveUrl(link.wholeText().strip(), resolveBaseUrl(link, documentUrl));
        }
        return parent.children().stream()
                .filter(child -> names.getName(child).matches("(atom:)?link"))
                .filter(child -> child.attr("rel").matches("|(http://www.iana.org/assignments/relation/)?alternate"))
                .min(Comparator.comparingInt(child -> rankMediaType(child.attr("type"))))
                .map(child -> UrlNormalizer.resolveUrl(child.attr("href"), resolveBaseUrl(child, documentUrl)))
                .orElse("");
    }

    private static int rankMediaType(String type) {
        if (type.contains("html")) {
            return 0;
        }
        return type.isEmpty() ? 1 : 2;
    }

    private String findTitle(Element parent) {
        return MarkupText.collapseWhitespace(extractText(findChild(parent, "title", "dc:title")));
    }

    /** Atom declares the content type, which defaults to text. RSS content is HTML, escaped or inline. */
    private String extractText(@Nullable Element element) {
        if (element == null) {
            return "";
        } else if (element.childrenSize() > 0) {
            // XHTML content may have a namespace prefix.
            return MarkupText.extractText(element.html().replaceAll("(</?)\\w+:(?=\\w)", "$1"));
        }
        String type = element.attr("type");
        boolean isPlain = type.matches("text|(text/)?plain") || (type.isEmpty() && names.isAtom());
        return isPlain
                ? MarkupText.stripMarkup(element.wholeText()).strip()
                : MarkupText.extractText(element.wholeText());
    }

    private String getChildText(Element parent, String... childNames) {
        Element child = findChild(parent, childNames);
        return child == null ? "" : child.wholeText().strip();
    }

    /** Returns the first non-empty child with one of {@code childNames}, which are tried in order, or null. */
    private @Nullable Element findChild(Element parent, String... childNames) {
        for (String name : childNames) {
            for (Element child = parent.firstElementChild(); child != null; child = child.nextElementSibling()) {
                if (names.getName(child).equals(name) && child.hasText()) {
                    return child;
                }
            }
        }
        return null;
    }
}
