package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Objects;
import org.lexstream.avro.Article;
import org.lexstream.feeds.format.ArticleExtractor;
import org.lexstream.feeds.format.DecodedMarkup;
import org.lexstream.feeds.format.Feed;
import org.lexstream.feeds.format.PublicationDate;
import org.lexstream.feeds.format.ShortDigest;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;

/** Reads saved HTML pages and feeds. */
final class MarkupFileReader {
    private static final int MAX_MARKUP_BYTES = 64 << 20;

    private MarkupFileReader() {}

    /** Extracts the article of a page. */
    static void readPage(InputFile input, RecordSink sink) throws IOException {
        DecodedMarkup html = decode(input);
        Article article = ArticleExtractor.extractArticle(html.text());
        if (html.firstInvalidLine() > 0 && (article.getTitle() + article.getText()).indexOf('\ufffd') >= 0) {
            throw new BadInputException("line " + html.firstInvalidLine() + ": " + describeInvalidBytes(html));
        } else if (article.getText().isEmpty()) {
            throw new BadInputException("the page contains no article");
        }
        ArticleSink articles = new ArticleSink(input, sink);
        String id = articles.resolveId(null, article);
        // Some sites declare the URL of a section as the canonical link of all its pages.
        String title = Objects.toString(article.getTitle(), "");
        articles.sendArticle(0, sink.claimPageId(id, title) ? id : id + '~' + ShortDigest.of(title), article, null);
    }

    /** Reads the items of a feed with their inline text. Linked pages are not fetched. */
    static void readFeed(InputFile input, RecordSink sink) throws IOException {
        DecodedMarkup content = decode(input);
        sendItems(Feed.parse(content.text(), ""), input, sink);
        if (content.firstInvalidLine() > 0) {
            sink.reportWarning(
                    content.firstInvalidLine(),
                    describeInvalidBytes(content) + ". The words with such bytes are left out");
        }
    }

    static void sendItems(Feed feed, InputFile input, RecordSink sink) {
        ArticleSink articles = new ArticleSink(input, sink);
        feed.indexItemsById(input.name()).forEach((id, item) -> {
            PublicationDate date = item.parseDate(input.options().dateOrder());
            Article article = feed.toArticle(item, item.text(), date.day());
            try {
                articles.sendArticle(0, articles.selectId(id, article), article, date.error());
            } catch (BadInputException e) {
                sink.reportError(0, id + ": " + e.getMessage());
            }
        });
    }

    private static DecodedMarkup decode(InputFile input) throws IOException {
        byte[] markup = input.content().readNBytes(MAX_MARKUP_BYTES + 1);
        InputLimits.checkSize("the file", markup.length, MAX_MARKUP_BYTES, "bytes");
        Charset encoding = input.options().encoding();
        return DecodedMarkup.decode(markup, encoding == null ? null : encoding.name());
    }

    private static String describeInvalidBytes(DecodedMarkup content) {
        return "the text is not %s; give the file's charset, as in --encoding windows-1252"
                .formatted(content.charset());
    }
}
