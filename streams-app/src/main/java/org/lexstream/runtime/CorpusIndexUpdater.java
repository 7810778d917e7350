package org.lexstream.runtime;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;

/**
 * The thread that keeps the {@link CorpusIndex} current, so that queries find little left to index. It leaves the CPU to
 * a bulk load and to the refresh that follows it.
 */
final class CorpusIndexUpdater implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

    /** The longest time for which a segment keeps the postings of a withdrawn record, which no query reads. */
    private static final Duration PURGE_INTERVAL = Duration.ofHours(1);

    /** A larger backlog of records waits until no refresh runs and it has stopped growing. */
    private static final int MAX_LIVE_BACKLOG = 200;

    private final ReplicaReader replica;
    private final CorpusIndex index;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    /** Starts the thread. {@code onFailure} receives the error that ends it. */
    CorpusIndexUpdater(ReplicaReader replica, Consumer<Throwable> onFailure) {
        this.replica = replica;
        this.index = replica.getCorpusIndex();
        this.thread = Thread.ofPlatform().name("lexstream-corpus-index").start(() -> {
            try {
                run();
            } catch (InterruptedException | RuntimeException | Error e) {
                onFailure.accept(e);
            }
        });
    }

    private void run() throws InterruptedException {
        long previousEnd = 0;
        long lastPurgeNanos = System.nanoTime();
        while (!closed.await(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
            long end = replica.getTable(Tables.DOCUMENT_JOURNAL_END).getOrDefault(SingletonKey.KEY, 0L);
            boolean isBulkLoad = end - previousEnd > MAX_LIVE_BACKLOG;
            previousEnd = end;
            RefreshStatus status = replica.getRefreshStatus();
            if (isBulkLoad
                    || status.backfill()
                    || replica.findManifest() == null
                    || (status.state() != RefreshStatus.State.IDLE
                            && index.countPendingChanges(MAX_LIVE_BACKLOG) == MAX_LIVE_BACKLOG)) {
                continue;
            }
            while (closed.getCount() > 0 && (index.applyNextChanges() || index.compactNextSegments())) {
                // One segment at a time.
            }
            if (System.nanoTime() - lastPurgeNanos > PURGE_INTERVAL.toNanos()) {
                index.purgeDeletedRecords();
                lastPurgeNanos = System.nanoTime();
            }
        }
    }

    /** Completes the index if the lexicon is exact, because commands that only read cannot store what they index. */
    @Override
    public void close() throws InterruptedException {
        closed.countDown();
        thread.join();
        if (replica.findManifest() != null && replica.getRefreshStatus().exact()) {
            index.purgeDeletedRecords();
            while (index.compactNextSegments()) {
                // Each command adds a segment, so they are merged here too.
            }
        }
    }
}
