package org.lexstream.feeds.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Rewrites the page layouts on which Readability loses the article or a part of it. */
final class PageCleaner {
    private static final String NON_CONTENT_SELECTOR = "script, style, noscript, template, svg, button";
    private static final String BOILERPLATE_SELECTOR =
            "nav, aside, dialog, [hidden], [role=navigation], [role=dialog], [role=complementary]";
    private static final String ARTICLE_SELECTOR = "article, [itemprop=articleBody]";

    /** The length of paragraph text below which an element is a notice or a teaser. */
    private static final int MIN_ARTICLE_LENGTH = 300;

    private static final int MIN_BLOCK_LENGTH = 80;

    private PageCleaner() {}

    static void removeNonContent(Document page) {
        page.body().select(NON_CONTENT_SELECTOR).remove();
    }

    /** Requires {@link #removeNonContent}. */
    static void isolateArticle(Document page) {
        Element body = page.body();
        // Readability removes forms, and ASP.NET Web Forms wraps the whole page in one.
        int pageLength = measureParagraphs(body);
        for (Element form : body.select("form")) {
            if (2 * measureParagraphs(form) > pageLength || form.selectFirst(ARTICLE_SELECTOR) != null) {
                form.tagName("div");
            }
        }
        MarkupText.removeInlineAnnotations(body);
        Element longestArticle = findLongest(body.select(ARTICLE_SELECTOR), PageCleaner::measureParagraphs);
        int articleLength = longestArticle == null ? 0 : measureParagraphs(longestArticle);
        // React streams the content of a page in hidden blocks, which a script then moves.
        body.select("div[hidden][id~=^S:\\w+$]").removeAttr("hidden");
        body.select(BOILERPLATE_SELECTOR).remove();

        if (longestArticle != null && longestArticle.ownerDocument() == null && !hasArticle(body, articleLength)) {
            body.empty().appendChild(longestArticle.removeAttr("hidden"));
            longestArticle.select(BOILERPLATE_SELECTOR).remove();
        }
        mergeBodyBlocks(body);
    }

    /** Returns whether {@code body} has more than a notice, compared with an article that was removed as boilerplate. */
    private static boolean hasArticle(Element body, int removedArticleLength) {
        int length = measureParagraphs(body);
        return length >= removedArticleLength
                || length >= Math.max(MIN_ARTICLE_LENGTH, removedArticleLength / 3)
                || body.select(ARTICLE_SELECTOR).stream()
                        .anyMatch(article -> measureParagraphs(article) >= MIN_BLOCK_LENGTH);
    }

    /** Moves into one block the paragraphs of all blocks that have the same markup as the longest one. */
    private static void mergeBodyBlocks(Element body) {
        List<Element> blocks = body.stream()
                .filter(element -> measureOwnParagraphs(element) >= MIN_BLOCK_LENGTH)
                .toList();
        Element longest = findLongest(blocks, PageCleaner::measureOwnParagraphs);
        if (longest == null) {
            return;
        }
        Element scope = Objects.requireNonNullElse(longest.closest("article, main"), body);
        List<String> path = describePath(longest, scope);
        List<Element> alikeBlocks = blocks.stream()
                .filter(block -> describePath(block, scope).equals(path))
                .toList();
        for (Element block : alikeBlocks.subList(1, alikeBlocks.size())) {
            alikeBlocks.getFirst().appendChildren(List.copyOf(block.childNodes()));
        }
    }

    /** Returns the tag and first class name of each element from {@code element} up to {@code scope} or the root. */
    private static List<String> describePath(Element element, Element scope) {
        List<String> path = new ArrayList<>();
        for (Element step = element; step != null && !step.equals(scope); step = step.parent()) {
            path.add(step.normalName()
                    + '.'
                    + step.classNames().stream().findFirst().orElse(""));
        }
        return path;
    }

    private static @Nullable Element findLongest(List<Element> elements, ToIntFunction<Element> measure) {
        Element longest = null;
        int maxLength = 0;
        for (Element element : elements) {
            int length = measure.applyAsInt(element);
            if (length > maxLength) {
                longest = element;
                maxLength = length;
            }
        }
        return longest;
    }

    /** Returns the length of the text in the paragraphs of {@code element}, or of all its text if it has none. */
    private static int measureParagraphs(Element element) {
        int length = element.getElementsByTag("p").text().length();
        return length > 0 ? length : element.text().length();
    }

    private static int measureOwnParagraphs(Element element) {
        return element.children().stream()
                .filter(child -> child.nameIs("p"))
                .mapToInt(paragraph -> paragraph.text().length())
                .sum();
    }
}
