package org.lexstream.feeds.format;

import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import org.jsoup.nodes.Element;

/**
 * Names the elements of one feed by their namespace, whichever prefix the feed binds to it: an element of the feed's
 * own format has no prefix, and an element of an extension has the conventional one.
 */
final class XmlNames {
    private static final String ATOM_PREFIX = "atom:";

    /** Keyed by the URI without its scheme and trailing separator, both of which publishers vary. */
    private static final Map<String, String> PREFIXES_BY_URI = Map.of(
            "www.w3.org/2005/atom", ATOM_PREFIX,
            "purl.org/atom/ns", ATOM_PREFIX,
            "purl.org/rss/1.0", "",
            "my.netscape.com/rdf/simple/0.9", "",
            "purl.org/rss/1.0/modules/content", "content:",
            "purl.org/dc/elements/1.1", "dc:",
            "purl.org/dc/terms", "dcterms:",
            "search.yahoo.com/mrss", "media:",
            "www.itunes.com/dtds/podcast-1.0.dtd", "itunes:",
            "rssnamespace.org/feedburner/ext/1.0", "feedburner:");

    private final Element root;
    private final IdentityHashMap<Element, String> names = new IdentityHashMap<>();

    XmlNames(Element root) {
        this.root = root;
    }

    boolean isAtom() {
        return root.tag().localName().equals("feed");
    }

    String getName(Element element) {
        return names.computeIfAbsent(
                element, _ -> resolvePrefix(element) + element.tag().localName());
    }

    private String resolvePrefix(Element element) {
        String prefix = element.tag().prefix();
        String uri = findNamespace(element, prefix);
        if (uri.isEmpty()) {
            // An undeclared prefix is not well-formed, but its meaning is clear.
            return prefix.isEmpty() || prefix.equals(root.tag().prefix()) ? "" : prefix + ':';
        }
        String knownPrefix = PREFIXES_BY_URI.get(uri.toLowerCase(Locale.ROOT).replaceAll("^https?://|[/#]$", ""));
        if (knownPrefix == null) {
            return prefix.isEmpty() && uri.equals(findNamespace(root, "")) ? "" : uri + ':';
        }
        return isAtom() && knownPrefix.equals(ATOM_PREFIX) ? "" : knownPrefix;
    }

    private static String findNamespace(Element element, String prefix) {
        String attribute = prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix;
        for (Element scope = element; scope != null; scope = scope.parent()) {
            if (scope.hasAttr(attribute)) {
                return scope.attr(attribute).strip();
            }
        }
        return "";
    }
}
