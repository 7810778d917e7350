package org.lexstream.feeds.format;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** Converts HTML, and text that may contain markup, to plain text. */
public final class MarkupText {
    private static final Pattern WHITESPACE = Pattern.compile("[\\h\\v]+");
    private static final String NON_TEXT_SELECTOR =
            "title, script, style, noscript, template, iframe, svg, form button, select, textarea, pre, rt, rp";

    /** The conventional class names of text that only screen readers present. */
    private static final Pattern SCREEN_READER_CLASS = Pattern.compile(
            "(?i)sr-?only|screen-?reader|visually-?_?hidden|a11y|assistive|off-?screen|element-invisible|show-for-sr");

    private static final Pattern FOOTNOTE_MARKER = Pattern.compile("[\\[(]?[\\d*†‡][\\d*†‡, –-]*[])]?|\\[.{1,20}]");
    private static final String BLOCK_TAGS = "p|br|hr|div|li|ul|ol|h[1-6]|tr|td|table|blockquote|figure|body";
    private static final Pattern BLOCK_TAG = Pattern.compile("(?i)<(?:" + BLOCK_TAGS + ")(?:\\s[^<>]*+)?/?>");

    /** What plain text does not contain: an end tag, an empty element, or a start tag with an attribute. */
    private static final Pattern DEFINITE_TAG =
            Pattern.compile("(?i)</[a-z][a-z0-9]*+>|<(?:p|br|hr|li) ?/?>|<[a-z][a-z0-9]*+\\s++[a-z-]++=[^<>]*+>");

    private static final Pattern PARAGRAPH_TAG = Pattern.compile("(?i)<p[\\s/>]");

    /** A less-than sign that starts no tag, as in "a<b", which an HTML parser would read as the start of one. */
    private static final Pattern LITERAL_LESS_THAN =
            Pattern.compile("<(?!!|/?[a-zA-Z][\\w:-]*+(?:[\\s/][^<>]*+)?>|[a-zA-Z][\\w:-]*+\\s++[\\w:-]++=)");

    /** The semicolon is required, so that "R&D" and "?a=1&copy=2" are not entities. */
    private static final Pattern ENTITY = Pattern.compile("&(?:#\\d{1,7}|#[xX]\\p{XDigit}{1,6}|[a-zA-Z]\\w{1,30});");

    private static final Pattern SHORTCODE =
            Pattern.compile("\\[(?<end>/)?(?<name>[a-z][a-z0-9_-]{0,40}+)(?<attributes>\\s[^\\[\\]]{0,2000}+|/)?]");
    /** A color or cursor sequence, as in text that was captured from a terminal. */
    private static final Pattern TERMINAL_ESCAPE = Pattern.compile("\\e\\[[\\d;]*+[a-zA-Z]");

    private static final Set<String> EMPTY_SHORTCODES = Set.of("gallery", "playlist", "toc", "adsense");

    /** Markup may have been escaped once by its author and again by each of two exporters. */
    private static final int MAX_ESCAPE_LEVELS = 3;

    private MarkupText() {}

    /**
     * Removes the tags, shortcodes and terminal escapes and decodes the entities of a text that is declared as plain. Returns a text that
     * has none unchanged.
     */
    public static String stripMarkup(String text) {
        String result = text.indexOf('\u001b') < 0
                ? text
                : TERMINAL_ESCAPE.matcher(text).replaceAll("");
        for (int level = 0; level < MAX_ESCAPE_LEVELS; level++) {
            if (result.indexOf('<') >= 0 && DEFINITE_TAG.matcher(result).find()) {
                result = convertFragment(BLOCK_TAG.matcher(result).find() ? result : keepLineBreaks(result));
            } else if (result.indexOf('&') >= 0) {
                result = ENTITY.matcher(result)
                        .replaceAll(entity -> Matcher.quoteReplacement(Parser.unescapeEntities(entity.group(), true)));
            }
        }
        return mayHaveShortcode(result) ? removeShortcodes(result) : result;
    }

    /** Marks the ends of lines that end a sentence, in a text whose only tags are inline. */
    private static String keepLineBreaks(String text) {
        return text.replaceAll("(?<=[.!?\"”»])\\r?\\n", "<br>");
    }

    /** Avoids the regular expression for most texts, including those with editorial insertions such as "[the]". */
    private static boolean mayHaveShortcode(String text) {
        Matcher tag = SHORTCODE.matcher(text);
        for (int start = text.indexOf('['); start >= 0; start = text.indexOf('[', start + 1)) {
            if (tag.region(start, text.length()).lookingAt()
                    && (tag.group("end") != null || isShortcodeWithoutEnd(tag))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isShortcodeWithoutEnd(MatchResult tag) {
        String name = tag.group("name");
        String attributes = Objects.toString(tag.group("attributes"), "");
        return attributes.isEmpty()
                ? name.contains("_") || EMPTY_SHORTCODES.contains(name)
                : attributes.matches("(?s)/|\\s+([\\w-]+=|https?://).*");
    }

    /** A bracketed word is a shortcode only if it has attributes or an end tag, so "[sic]" stays. */
    private static String removeShortcodes(String text) {
        Set<String> closedNames = SHORTCODE
                .matcher(text)
                .results()
                .filter(tag -> tag.group("end") != null)
                .map(tag -> tag.group("name"))
                .collect(Collectors.toSet());
        return SHORTCODE.matcher(text).replaceAll(tag -> {
            String name = tag.group("name");
            if (!closedNames.contains(name) && !isShortcodeWithoutEnd(tag)) {
                return Matcher.quoteReplacement(tag.group());
            }
            return name.contains("caption") ? "\n\n" : " ";
        });
    }

    /** Returns the text of an HTML fragment, also if it was escaped twice. */
    static String extractText(String html) {
        return stripMarkup(convertFragment(html)).strip();
    }

    /** Without {@code p} elements, blank lines separate paragraphs. */
    private static String convertFragment(String html) {
        String markup = LITERAL_LESS_THAN.matcher(html).replaceAll("&lt;");
        Element body = Jsoup.parseBodyFragment(
                        PARAGRAPH_TAG.matcher(markup).find() ? markup : markup.replaceAll("\\n\\h*+\\r?\\n", "<br>"))
                .body();
        removeInlineAnnotations(body);
        return extractText(body);
    }

    /** Removes the footnote markers and the inline screen reader text, which would join the adjacent word. */
    static void removeInlineAnnotations(Element root) {
        for (Element element : root.select("sup, a[role=doc-noteref], a[href^=#], p [class], a [class], li [class]")) {
            boolean isMarker = element.is("sup, a[role=doc-noteref], a[href^=#]")
                    && FOOTNOTE_MARKER.matcher(element.text()).matches();
            if (isMarker || SCREEN_READER_CLASS.matcher(element.className()).find()) {
                element.remove();
            }
        }
    }

    /** Returns the text of {@code element} with a blank line between paragraphs. Removes its non-text descendants. */
    static String extractText(Element element) {
        element.select(NON_TEXT_SELECTOR).remove();
        StringBuilder text = new StringBuilder();
        element.traverse(new NodeVisitor() {
            @Override
            public void head(Node node, int depth) {
                if (node instanceof TextNode textNode) {
                    text.append(WHITESPACE.matcher(textNode.getWholeText()).replaceAll(" "));
                }
                tail(node, depth);
            }

            @Override
            public void tail(Node node, int depth) {
                if (node instanceof Element tag && (tag.nameIs("br") || isBlock(tag))) {
                    text.append('\n');
                }
            }
        });
        return String.join(
                "\n\n",
                text.toString()
                        .lines()
                        .map(MarkupText::collapseWhitespace)
                        .filter(line -> !line.isEmpty())
                        .toList());
    }

    private static boolean isBlock(Element tag) {
        return tag.isBlock() && !tag.nameIs("ins") && !tag.nameIs("del");
    }

    static String collapseWhitespace(String text) {
        return WHITESPACE.matcher(text).replaceAll(" ").strip();
    }

    /** Returns the ISO 639-1 code of a language tag such as {@code en-GB}, or null. */
    static @Nullable String parseLanguageCode(String tag) {
        return tag.matches("(?i)[a-z]{2}([-_].*)?") ? tag.substring(0, 2).toLowerCase(Locale.ROOT) : null;
    }
}
