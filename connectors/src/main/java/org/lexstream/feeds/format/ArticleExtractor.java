package org.lexstream.feeds.format;

import java.util.ArrayList;
import java.util.List;
import net.dankito.readability4j.Readability4J;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;

/** Extracts the main article of an HTML page with Readability4J, a port of Mozilla's Readability. */
public final class ArticleExtractor {
    /** Readability's running time is superlinear in the element count. News pages have a few thousand elements. */
    private static final int MAX_ELEMENTS = 50_000;

    /** Readability requires a valid base URL to resolve links. The links are discarded, and nothing is fetched. */
    private static final String PLACEHOLDER_BASE_URL = "http://page.invalid/";

    private ArticleExtractor() {}

    /** Returns the article with the page's metadata. Its text is empty if no article is found. */
    public static Article extractArticle(String html) throws FeedFormatException {
        Document page = Jsoup.parse(html);
        String url = UrlNormalizer.normalizeUrl(
                PageMetadata.findValue(page, "link[rel=canonical], meta[property=og:url]"), "");
        HttpUrl canonicalUrl = HttpUrl.parse(url);
        String siteName = PageMetadata.findValue(page, "meta[property=og:site_name]");
        String headline = PageMetadata.findValue(page, "meta[property=og:title]");
        List<String> dates = new ArrayList<>(PageMetadata.findDeclaredDates(page));
        String language = MarkupText.parseLanguageCode(page.select("html").attr("lang"));
        PageCleaner.removeNonContent(page);
        if (page.getAllElements().size() > MAX_ELEMENTS) {
            throw new FeedFormatException("the page has more than " + MAX_ELEMENTS + " elements");
        }
        PageCleaner.isolateArticle(page);
        dates.addAll(PageMetadata.findMarkedUpDates(page, url));

        net.dankito.readability4j.Article extracted;
        try {
            extracted = new Readability4J(PLACEHOLDER_BASE_URL, page).parse();
        } catch (RuntimeException e) {
            throw new FeedFormatException("article extraction failed: " + e);
        }
        Element content = extracted.getArticleContent();
        String title = headline.isEmpty() ? extracted.getTitle() : headline;
        return new Article(
                content == null ? "" : MarkupText.extractText(content),
                (title == null || title.isBlank()) ? null : MarkupText.collapseWhitespace(title),
                selectSourceName(siteName, canonicalUrl),
                canonicalUrl == null ? null : url,
                PublicationDate.parseFirst(dates, null).day(),
                language,
                false);
    }

    private static @Nullable String selectSourceName(String siteName, @Nullable HttpUrl canonicalUrl) {
        if (!siteName.isEmpty()) {
            return siteName;
        }
        return canonicalUrl == null ? null : canonicalUrl.host();
    }
}
