package org.lexstream.topology.articles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;
import org.lexstream.avro.FeedHealth;
import org.lexstream.codec.ArticleDocuments;
import org.lexstream.io.InputLimits;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.ArticleState;
import org.lexstream.protocol.ArticleState.Outcome;
import org.lexstream.protocol.ControlMessage.Barrier;
import org.lexstream.protocol.ControlMessage.RetentionTombstone;
import org.lexstream.protocol.DatedKey;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Messages.ForArticles;
import org.lexstream.protocol.Messages.Input;
import org.lexstream.protocol.Messages.Payload;
import org.lexstream.protocol.Messages.RoutedArticle;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.topology.support.DatedKeyQueue;
import org.lexstream.topology.support.InputGuard;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;

/**
 * Annotates raw articles, each in the task of its document, and replicates the health of feeds. It remembers which
 * records of the sentences topic it wrote, so that it can withdraw the parts that a new version no longer has.
 */
public final class AnnotationProcessor implements TaskProcessor {
    private final TaskContext task;
    private final StateTable<String, ArticleState> articleStates;
    private final StateTable<Integer, Long> skippedCounts;
    private final StateTable<String, StoredDocument> skippedArticles;
    private final TableWriter<String, FeedHealth> feedHealth;
    private final AvroSerde<Article> articleSerde;
    private final DatedKeyQueue withdrawnKeys;
    private final DatedKeyQueue skippedKeys;

    /** The last day before the retention window, from the last barrier since the task started. */
    private long expiredDay = RefreshStatus.NO_DAY;

    public AnnotationProcessor(TaskContext task) {
        this.task = task;
        articleStates = task.tables().open(Tables.ARTICLE_STATES);
        skippedCounts = task.tables().open(Tables.SKIPPED_ARTICLE_COUNTS);
        skippedArticles = task.tables().open(Tables.SKIPPED_ARTICLES);
        feedHealth = task.tables().openReplicaWriter(Tables.FEED_HEALTH);
        articleSerde = task.codec().getAvroSerde(Article.class);
        withdrawnKeys = new DatedKeyQueue(task.tables().open(Tables.WITHDRAWN_KEYS));
        skippedKeys = new DatedKeyQueue(task.tables().open(Tables.SKIPPED_ARTICLE_DATES));
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(
                new Subscription<>(TypedTopic.ARTICLES, this::onInput),
                new Subscription<>(TypedTopic.BY_ARTICLE, this::onRoutedInput),
                new Subscription<>(TypedTopic.FEEDS, this::onFeedHealth));
    }

    private void onInput(InputRecord<Input> record) {
        switch (record.message()) {
            case Payload(byte[] value) -> routeArticle(record, value);
            case Barrier barrier ->
                task.barriers().broadcast(TypedTopic.BY_ARTICLE, barrier.round(), barrier.expiredDay());
            case RetentionTombstone tombstone -> {
                String key = record.requireKey();
                ArticleState state = articleStates.get(key);
                if (state != null && state.version().timestamp() <= tombstone.timestamp()) {
                    replaceState(key, null);
                }
            }
            case Messages.Backup _ -> {} // The sentences topic holds the last valid version of an article.
        }
    }

    private void onRoutedInput(InputRecord<ForArticles> record) {
        switch (record.message()) {
            case RoutedArticle(RecordVersion version, byte[] value) ->
                applyArticle(record.requireKey(), version, value == null ? null : articleSerde.decode(value));
            case Barrier barrier -> {
                if (task.barriers().recordBarrier(TypedTopic.BY_ARTICLE, barrier, task.partitionCount())) {
                    expiredDay = barrier.expiredDay();
                    runScheduledWork();
                    task.barriers().broadcast(TypedTopic.SENTENCES, barrier.round(), barrier.expiredDay());
                }
            }
        }
    }

    /** Removes the skipped articles that have expired, and the keys that were withdrawn long ago. */
    @Override
    public void runScheduledWork() {
        long lastDay = DatedKeyQueue.toDay(task.scheduler().getCurrentMillis()) - DatedKeyQueue.WITHDRAWN_KEY_DAYS - 1;
        if (!skippedKeys.removeDue(expiredDay, this::expireSkippedArticle)
                || !withdrawnKeys.removeDue(lastDay, due -> purgeWithdrawn(due.key(), lastDay))) {
            task.scheduler().scheduleWork();
        }
    }

    private void expireSkippedArticle(DatedKey due) {
        StoredDocument article = skippedArticles.get(due.key());
        if (article != null
                && LocalDate.ofEpochDay(due.day()).equals(article.provenance().date())) {
            deleteArticle(due.key(), article.version());
        }
    }

    private void purgeWithdrawn(String key, long lastDay) {
        ArticleState state = articleStates.get(key);
        if (state != null
                && state.outcome() == Outcome.WITHDRAWN
                && DatedKeyQueue.toDay(state.version().timestamp()) <= lastDay) {
            deleteArticle(key, state.version());
        }
    }

    /** Forgets {@code key}, and lets compaction remove its text from every partition. */
    private void deleteArticle(String key, RecordVersion version) {
        replaceState(key, null);
        task.output()
                .broadcast(TypedTopic.ARTICLES, key, new RetentionTombstone(version.timestamp(), RefreshStatus.NO_DAY));
    }

    private void onFeedHealth(InputRecord<Input> record) {
        if (record.message() instanceof Payload(byte[] value)) {
            String url = record.requireKey();
            if (value == null) {
                feedHealth.delete(url);
            } else {
                InputLimits.checkSize("the record", value.length, 4L * InputLimits.MAX_NAME_BYTES, "bytes");
                feedHealth.put(url, task.codec().decode(record.topicName(), FeedHealth.class, value));
            }
        }
    }

    private void routeArticle(InputRecord<Input> record, byte @Nullable [] value) {
        String key = record.requireKey();
        RecordVersion version = new RecordVersion(record.partition(), record.timestamp());
        Article article = null;
        if (value != null) {
            InputLimits.checkSize("the article", value.length, InputLimits.MAX_RECORD_BYTES, "bytes");
            article = InputGuard.callReader(() -> task.codec().decode(record.topicName(), Article.class, value));
        }
        int owner = Keys.partition(key, task.partitionCount());
        if (owner == task.partition()) {
            applyArticle(key, version, article);
        } else {
            task.output()
                    .send(
                            TypedTopic.BY_ARTICLE,
                            owner,
                            key,
                            new RoutedArticle(version, article == null ? null : articleSerde.encode(article)));
        }
    }

    /** Applies a version of the record {@code key}; a null {@code article} withdraws it. */
    private void applyArticle(String key, RecordVersion version, @Nullable Article article) {
        ArticleState previous = articleStates.get(key);
        if (previous != null && !version.supersedes(previous.version())) {
            return;
        }
        String documentId = Keys.document(key);
        boolean continued = article != null && article.getContinued();
        boolean wholeDocument = key.equals(documentId) && !continued;
        List<byte[]> parts =
                article == null ? List.of() : InputGuard.callReader(() -> annotate(article, wholeDocument));
        if (article == null) {
            writePart(key, new ArticleState(version, Outcome.WITHDRAWN), null);
        } else if (parts.isEmpty()) {
            writePart(key, new ArticleState(version, Outcome.SKIPPED), null);
            skippedArticles.put(
                    key,
                    StoredDocument.createEmpty(
                            version, new Provenance(article.getSource(), article.getUrl(), article.getDate())));
            if (article.getDate() != null) {
                skippedKeys.add(article.getDate().toEpochDay(), key);
            }
        }
        for (int index = 0; index < parts.size(); index++) {
            writePart(Keys.part(key, index + 1), new ArticleState(version, Outcome.ANNOTATED), parts.get(index));
        }
        if (wholeDocument) {
            withdrawPartsAfter(documentId, Math.max(1, parts.size()), version);
        } else if (article != null && !continued) {
            DocumentKey.parsePartNumber(key).ifPresent(lastPart -> withdrawPartsAfter(documentId, lastPart, version));
        }
    }

    private void withdrawPartsAfter(String documentId, int lastPart, RecordVersion version) {
        for (int part = lastPart + 1; articleStates.contains(Keys.part(documentId, part)); part++) {
            String key = Keys.part(documentId, part);
            if (version.supersedes(requireNonNull(articleStates.get(key)).version())) {
                writePart(key, new ArticleState(version, Outcome.WITHDRAWN), null);
            }
        }
    }

    /** The encoded documents of an article; none if it is in another language. Only a whole document is split. */
    private List<byte[]> annotate(Article article, boolean wholeDocument) {

        checkNameSize("the source", article.getSource());
        checkNameSize("the URL", article.getUrl());
        int maxPartBytes = wholeDocument ? InputLimits.MAX_PART_BYTES : Integer.MAX_VALUE;
        List<byte[]> parts = ArticleDocuments.encodeParts(article, task.annotator(), maxPartBytes);
        parts.forEach(part ->
                InputLimits.checkSize("the annotated part", part.length, InputLimits.MAX_RECORD_BYTES, "bytes"));
        return parts;
    }

    private static void checkNameSize(String description, @Nullable String name) {
        if (name != null) {
            InputLimits.checkSize(description, name.getBytes(UTF_8).length, InputLimits.MAX_NAME_BYTES, "bytes");
        }
    }

    /** A tombstone is sent only for a key that this processor wrote, since any other may belong to a parser. */
    private void writePart(String key, ArticleState state, byte @Nullable [] document) {
        Outcome previous = replaceState(key, state);
        if (state.outcome() == Outcome.WITHDRAWN) {
            withdrawnKeys.add(DatedKeyQueue.toDay(task.scheduler().getCurrentMillis()), key);
        }
        if (document != null || previous == Outcome.ANNOTATED) {
            task.output().send(TypedTopic.SENTENCES, task.partition(), key, new Payload(document));
        }
    }

    /** Stores or deletes the state of {@code key}, and returns the previous outcome. */
    private Outcome replaceState(String key, @Nullable ArticleState state) {
        Outcome previous = articleStates.find(key).map(ArticleState::outcome).orElse(Outcome.WITHDRAWN);
        articleStates.put(key, state);
        boolean skipped = state != null && state.outcome() == Outcome.SKIPPED;
        if (skipped != (previous == Outcome.SKIPPED)) {
            if (!skipped) {
                skippedArticles.delete(key);
            }
            skippedCounts.put(task.partition(), skippedCounts.getOrDefault(task.partition(), 0L) + (skipped ? 1 : -1));
        }
        return previous;
    }
}
