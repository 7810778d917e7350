package org.lexstream.feeds;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import okhttp3.HttpUrl;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;
import org.lexstream.avro.FeedHealth;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.serde.AvroSerde;

/**
 * Batches the source records of one feed. Only the last record of a batch carries the updated offset, and Connect
 * commits an offset only after all earlier records are written, so the stored state is never ahead of the topic.
 */
final class SourceRecordBatcher {
    private static final AvroSerde<Article> ARTICLE_SERDE = new AvroSerde<>(Article.class);
    private static final AvroSerde<FeedHealth> HEALTH_SERDE = new AvroSerde<>(FeedHealth.class);

    private record PendingRecord(String topic, String key, byte @Nullable [] value) {}

    private final HttpUrl feedUrl;
    private final FeedConfig config;
    private final FeedState state;
    private final BlockingQueue<List<SourceRecord>> batches;
    private final List<PendingRecord> pendingRecords = new ArrayList<>();
    private Map<String, Object> offset;

    SourceRecordBatcher(
            HttpUrl feedUrl, FeedConfig config, FeedState state, BlockingQueue<List<SourceRecord>> batches) {
        this.feedUrl = feedUrl;
        this.config = config;
        this.state = state;
        this.batches = batches;
        offset = state.toOffset();
    }

    static Map<String, String> getSourcePartition(HttpUrl feedUrl) {
        return Map.of("feed", getFeedId(feedUrl));
    }

    /** Returns {@code feedUrl} without credentials or keys. */
    static String getFeedId(HttpUrl feedUrl) {
        return FeedUrlMasker.mask(feedUrl);
    }

    /** Deletes the health record whose key is {@code feedId}. */
    void addHealthTombstone(String feedId) {
        pendingRecords.add(new PendingRecord(config.getString(FeedConfig.HEALTH_TOPIC), feedId, null));
    }

    void addArticle(String documentId, Article article) {
        state.articleCount++;
        pendingRecords.add(
                new PendingRecord(config.getString(FeedConfig.TOPIC), documentId, ARTICLE_SERDE.encode(article)));
    }

    void addHealth(int consecutiveFailures, String message, Instant nextPollTime) {
        String title = state.title.isEmpty() ? null : state.title;
        FeedHealth health = new FeedHealth(
                getFeedId(feedUrl),
                title,
                consecutiveFailures,
                message,
                state.articleCount,
                Instant.now(),
                nextPollTime);
        pendingRecords.add(new PendingRecord(
                config.getString(FeedConfig.HEALTH_TOPIC), getFeedId(feedUrl), HEALTH_SERDE.encode(health)));
    }

    /** Enqueues the pending records as one batch. Blocks while the queue is full. */
    void flush() throws InterruptedException {
        List<SourceRecord> batch = new ArrayList<>();
        for (PendingRecord record : pendingRecords) {
            boolean isLast = batch.size() == pendingRecords.size() - 1;
            if (isLast) {
                offset = state.toOffset();
            }
            batch.add(new SourceRecord(
                    getSourcePartition(feedUrl),
                    offset,
                    record.topic(),
                    Schema.STRING_SCHEMA,
                    record.key(),
                    Schema.OPTIONAL_BYTES_SCHEMA,
                    record.value()));
        }
        pendingRecords.clear();
        if (!batch.isEmpty()) {
            batches.put(batch);
        }
    }
}
