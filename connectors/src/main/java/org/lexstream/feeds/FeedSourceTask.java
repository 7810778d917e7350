package org.lexstream.feeds;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import okhttp3.HttpUrl;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.feeds.http.HttpFetcher;
import org.lexstream.feeds.http.PageCrawler;

/**
 * Polls the assigned feeds on a thread pool. {@link #poll} only dequeues finished batches, so it never blocks on a
 * server.
 *
 * <p>The pool uses platform threads: article extraction is CPU-bound, and on virtual threads it would occupy the
 * carriers that also serve the HTTP API when the worker is embedded.
 */
public final class FeedSourceTask extends SourceTask {
    private static final int MAX_THREADS = 256;
    private static final int MAX_QUEUED_BATCHES = 16;
    private static final long POLL_TIMEOUT_MILLIS = 200;

    private final BlockingQueue<List<SourceRecord>> batches = new ArrayBlockingQueue<>(MAX_QUEUED_BATCHES);
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            1,
            Thread.ofPlatform().name("lexstream-feed-", 0).daemon().factory(),
            new ThreadPoolExecutor.DiscardPolicy());
    private @Nullable HttpFetcher fetcher;

    @Override
    public void start(Map<String, String> settings) {
        FeedConfig config = new FeedConfig(settings);
        List<HttpUrl> urls = config.getTaskUrls();
        fetcher = new HttpFetcher(config.createFetchPolicy());
        PageCrawler pageCrawler =
                new PageCrawler(fetcher, config.getPollInterval().dividedBy(2));
        executor.setCorePoolSize(Math.clamp(urls.size(), 1, MAX_THREADS));
        for (HttpUrl url : urls) {
            Map<String, Object> offset =
                    context.offsetStorageReader().offset(SourceRecordBatcher.getSourcePartition(url));
            // Version 0.1.0 stored the offset and the health under the unmasked URL.
            String unmaskedId = FeedUrlMasker.removeUserInfo(url).toString();
            Map<String, Object> unmaskedOffset =
                    offset == null ? context.offsetStorageReader().offset(Map.of("feed", unmaskedId)) : null;
            FeedState state = FeedState.fromOffset(offset == null ? unmaskedOffset : offset);
            SourceRecordBatcher batcher = new SourceRecordBatcher(url, config, state, batches);
            if (unmaskedOffset != null) {
                batcher.addHealthTombstone(unmaskedId);
            }
            schedulePoll(new FeedPoller(url, config, fetcher, pageCrawler, state, batcher), state.getRemainingDelay());
        }
    }

    private void schedulePoll(FeedPoller poller, Duration delay) {
        var _ = executor.schedule(
                () -> {
                    try {
                        schedulePoll(poller, poller.poll());
                    } catch (InterruptedException _) {
                        Thread.currentThread().interrupt();
                    }
                },
                delay.toMillis(),
                MILLISECONDS);
    }

    @Override
    public @Nullable List<SourceRecord> poll() throws InterruptedException {
        return batches.poll(POLL_TIMEOUT_MILLIS, MILLISECONDS);
    }

    @Override
    public void stop() {
        executor.shutdownNow();
        if (fetcher != null) {
            fetcher.close();
        }
    }

    @Override
    public String version() {
        return FeedConfig.VERSION;
    }
}
