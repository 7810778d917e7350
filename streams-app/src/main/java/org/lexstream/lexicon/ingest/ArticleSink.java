package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;
import org.lexstream.feeds.format.ShortDigest;
import org.lexstream.feeds.format.UrlNormalizer;
import org.lexstream.io.Hashes;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;

/**
 * Sends the articles of one file. An article with an id or a URL gets the document id that the feed connector would
 * assign, and replaces its earlier version. Any other article gets a content id, from the file name and a hash of its
 * text, so it never replaces a different article.
 */
final class ArticleSink {
    private static final AvroSerde<Article> ARTICLE_SERDE = new AvroSerde<>(Article.class);

    private final String fileName;
    private final boolean ignoresIds;
    private final RecordSink sink;

    ArticleSink(InputFile input, RecordSink sink) {
        this.fileName = input.name();
        this.ignoresIds = input.options().ignoresIds();
        this.sink = sink;
    }

    String resolveId(@Nullable String explicitId, Article article) {
        if (explicitId != null) {
            return selectId(Keys.documentId(explicitId), article);
        }
        String url = UrlNormalizer.normalizeUrl(Objects.toString(article.getUrl(), ""), "");
        return selectId(UrlNormalizer.toDocumentId(url), article);
    }

    /** Returns {@code ownId}, or the content id if it is empty or the options ignore it. */
    String selectId(String ownId, Article article) {
        return ignoresIds || ownId.isEmpty() ? generateContentId(article.getTitle() + article.getText()) : ownId;
    }

    String generateContentId(String text) {
        String id = Keys.documentId(fileName) + '-' + ShortDigest.of(Word.cleanText(text));
        sink.reportGeneratedId(id);
        return id;
    }

    /**
     * Sends {@code article}, in numbered parts if it is long.
     *
     * @param dateError why the article's date is unreadable, or null
     * @throws BadInputException if a field exceeds its limit
     */
    void sendArticle(long lineNumber, String id, Article article, @Nullable String dateError) {
        checkSize("the id", id);
        checkSize("the title", article.getTitle());
        checkSize("the source", article.getSource());
        checkSize("the URL", article.getUrl());
        checkSize("the language", article.getLanguage());
        long contentHash = Hashes.of(article.getTitle() + article.getText());
        sink.registerDocument(
                new InputDocument(Topic.ARTICLES, id, lineNumber, contentHash, article.getDate() != null, dateError));
        if (article.getText().length() <= TextSplitter.MAX_UNSPLIT_LENGTH) {
            sendRecord(id, article);
            return;
        }
        try {
            TextSplitter.split(
                    new StringReader(article.getText()),
                    (text, partNumber, isLast) -> sendRecord(
                            Keys.part(id, partNumber),
                            Article.newBuilder(article)
                                    .setText(text)
                                    .setTitle(partNumber == 1 ? article.getTitle() : null)
                                    .setContinued(!isLast)
                                    .build()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void checkSize(String description, @Nullable String value) {
        InputLimits.checkSize(
                description, Objects.toString(value, "").getBytes(UTF_8).length, InputLimits.MAX_NAME_BYTES, "bytes");
    }

    void sendRecord(String key, Article article) {
        sink.sendRecord(Topic.ARTICLES, key, ARTICLE_SERDE.encode(article));
    }

    void reportError(long lineNumber, String message) {
        sink.reportError(lineNumber, message);
    }
}
