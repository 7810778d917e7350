package org.lexstream.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.lexstream.avro.Article;
import org.lexstream.io.BadInputException;
import org.lexstream.protocol.ArticleState;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.topology.support.InputGuard;

/**
 * Prepares the annotation tasks for reading the articles topic again. An article must not replace a later document or
 * withdrawal under the same key on the sentences topic, or bring back a document that has expired, and must withdraw the parts that it no longer
 * has. Holds the keys of the articles in memory.
 */
final class ArticleStateRestorer {
    /** The last record of a key on the sentences topic. */
    private record LastDocument(RecordVersion version, boolean isFromAnnotator, boolean isTombstone) {}

    /** The last article of a key. {@code day} is its date in days since 1970, or the maximum if it has none. */
    private record LastArticle(RecordVersion version, long day, boolean isExpired) {}

    private final RewriteContext context;

    ArticleStateRestorer(RewriteContext context) {
        this.context = context;
    }

    void run() {
        Map<String, LastArticle> lastArticles = findLastArticles();
        Set<String> articleIds =
                lastArticles.keySet().stream().map(Keys::document).collect(Collectors.toSet());
        if (articleIds.isEmpty()) {
            return;
        }
        Map<String, LastDocument> lastDocuments = new HashMap<>();
        forEachInput(Topic.SENTENCES, (key, record) -> {
            if (articleIds.contains(Keys.document(key)) && ControlMessage.of(record.headers()) == null) {
                LastDocument document = new LastDocument(
                        getVersion(record),
                        record.headers().lastHeader(Messages.ANNOTATED_HEADER) != null,
                        record.value() == null);
                lastDocuments.merge(key, document, (old, next) -> next.version.supersedes(old.version) ? next : old);
            }
        });
        lastArticles.forEach((key, article) -> {
            if (article.isExpired) {
                lastDocuments.merge(
                        key,
                        new LastDocument(article.version, false, true),
                        (old, next) ->
                                old.isFromAnnotator || next.version.timestamp() > old.version.timestamp() ? next : old);
            }
        });
        lastDocuments.forEach(this::writeState);
    }

    private Map<String, LastArticle> findLastArticles() {
        Map<String, LastArticle> lastArticles = new HashMap<>();
        forEachInput(Topic.ARTICLES, (key, record) -> {
            switch (ControlMessage.of(record.headers())) {
                case null ->
                    lastArticles.merge(
                            key,
                            new LastArticle(getVersion(record), readDay(record), false),
                            (old, next) -> next.version.supersedes(old.version) ? next : old);
                // A mirror assigns new timestamps, so only the date shows that the tombstone applies there.
                case ControlMessage.RetentionTombstone expiry ->
                    lastArticles.computeIfPresent(
                            key,
                            (_, article) -> article.version.partition() == record.partition()
                                            && (article.version.timestamp() <= expiry.timestamp()
                                                    || article.day <= expiry.expiredDay())
                                    ? new LastArticle(article.version, article.day, true)
                                    : article);
                default -> {}
            }
        });
        return lastArticles;
    }

    private long readDay(ConsumerRecord<byte[], byte[]> record) {
        try {
            LocalDate date = record.value() == null
                    ? null
                    : InputGuard.callReader(() -> context.codec().decode(record.topic(), Article.class, record.value()))
                            .getDate();
            return date == null ? Long.MAX_VALUE : date.toEpochDay();
        } catch (BadInputException _) {
            return Long.MAX_VALUE;
        }
    }

    private static RecordVersion getVersion(ConsumerRecord<byte[], byte[]> record) {
        return new RecordVersion(record.partition(), record.timestamp());
    }

    private void writeState(String key, LastDocument document) {
        int partitionCount = context.cluster().getPartitionCount(Topic.ARTICLE_STORE);
        // No article is on this partition, so each is compared with the state by timestamp.
        RecordVersion version =
                new RecordVersion(partitionCount, document.isFromAnnotator ? 0 : document.version.timestamp());
        ArticleState state = new ArticleState(
                version, document.isTombstone ? ArticleState.Outcome.WITHDRAWN : ArticleState.Outcome.ANNOTATED);
        context.writer()
                .writeRow(Topic.ARTICLE_STORE, Keys.partition(key, partitionCount), Tables.ARTICLE_STATES, key, state);
        context.writer().commitIfFull();
    }

    private void forEachInput(Topic topic, BiConsumer<String, ConsumerRecord<byte[], byte[]>> action) {
        context.snapshot().forEachKeyedRecord(topic, record -> action.accept(new String(record.key(), UTF_8), record));
    }
}
