package org.lexstream.concordance.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexManifest.SegmentState;
import org.lexstream.concordance.index.IndexStorage.BlockKey;
import org.lexstream.concordance.index.IndexStorage.Change;
import org.lexstream.text.StoredDocument;

/**
 * A log-structured index of every token of the stored documents. A query first applies the journal, so its result
 * depends only on the current documents: not on their order of arrival, nor on how they are spread over segments.
 * Background calls of {@link #applyNextChanges} and {@link #compactNextSegments} only keep queries fast.
 *
 * <p>If the storage is read-only, the segments for the changes that its writer has yet to index stay on the heap.
 * Thread-safe.
 */
public final class CorpusIndex {
    private static final int MAX_CHANGES_PER_SEGMENT = 50_000;
    private static final int MAX_QUERY_ATTEMPTS = 5;
    private static final int MAX_CACHED_LEMMAS = 150_000;

    /** Each thread holds a segment and a cache of token types on the heap. */
    private static final int MAX_BUILD_THREADS =
            Math.min(4, Runtime.getRuntime().availableProcessors());

    /** A smaller backlog is indexed on one thread, since each thread first fills its own cache. */
    private static final int MIN_CHANGES_PER_THREAD = 500;

    /** A segment is rewritten as soon as this share of its records is deleted. */
    private static final double MAX_DELETED_SHARE = 0.25;

    private record NewSegment(List<byte[]> blocks, int recordCount, int tokenCount) {
        static NewSegment of(SegmentBuilder builder) {
            return new NewSegment(builder.buildBlocks(), builder.getRecordCount(), builder.getTokenCount());
        }
    }

    private final IndexStorage storage;

    /** Fair, so that a query waits for at most one segment of background work. */
    private final ReentrantLock updateLock = new ReentrantLock(true);

    /** Held for reading by a scan, and for writing by a compaction. It is acquired before {@link #updateLock}. */
    private final ReadWriteLock compactionLock = new ReentrantReadWriteLock();

    /** Kept between the segments of one backlog, because most token types recur. Guarded by {@link #updateLock}. */
    private final List<TypeTraits> backlogAnalyzers = new ArrayList<>();

    /** Bounds the heap: a query holds all occurrences of its words. More queries than cores would end no sooner. */
    private final Semaphore queryPermits =
            new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()), true);

    private volatile IndexSnapshot snapshot;

    /** The stored manifest that {@link #snapshot} derives from. */
    private volatile byte[] storedManifest = new byte[0];

    public CorpusIndex(IndexStorage storage) {
        this.storage = storage;
        this.snapshot = new IndexSnapshot(IndexManifest.read(storedManifest, storage), storage);
    }

    /**
     * Runs {@code query} on a snapshot that covers every document stored before the call. The query may run more than
     * once, and must neither keep the snapshot nor start another query.
     */
    public <T> T runQuery(Function<IndexSnapshot, T> query) {
        queryPermits.acquireUninterruptibly();
        try {
            return runWithRetries(query);
        } finally {
            queryPermits.release();
        }
    }

    /**
     * Like {@link #runQuery}, for one that takes seconds. It does not count toward the limit on concurrent queries, and
     * it postpones the merges that would make it start again.
     */
    public <T> T runScan(Function<IndexSnapshot, T> query) {
        compactionLock.readLock().lock();
        try {
            return runWithRetries(query);
        } finally {
            compactionLock.readLock().unlock();
        }
    }

    private <T> T runWithRetries(Function<IndexSnapshot, T> query) {
        for (int attempt = 1; ; attempt++) {
            try {
                applyAllChanges();
                return query.apply(snapshot);
            } catch (Segment.DeletedException e) {
                if (attempt == MAX_QUERY_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Indexes every change that is in the journal when the call starts. */
    public void applyAllChanges() {
        if (countPendingChanges(1) > 0 || !Arrays.equals(storage.readManifest(), storedManifest)) {
            while (applyNextChanges()) {
                // Each call releases the lock.
            }
        }
    }

    /** Returns the number of journal entries that are not indexed yet, up to {@code maxCount}. */
    public int countPendingChanges(int maxCount) {
        return storage.readChanges(snapshot.getManifest().sequence(), maxCount).size();
    }

    /** Indexes the next changes into one new segment for each thread, and returns whether they did not all fit. */
    public boolean applyNextChanges() {
        updateLock.lock();
        try {
            IndexManifest manifest = loadManifest();
            List<Change> changes = storage.readChanges(manifest.sequence(), MAX_CHANGES_PER_SEGMENT);
            if (changes.isEmpty()) {
                return false;
            }
            int threadCount = Math.clamp(changes.size() / MIN_CHANGES_PER_THREAD, 1, MAX_BUILD_THREADS);
            while (backlogAnalyzers.size() < threadCount) {
                backlogAnalyzers.add(new TypeTraits(storage.createAnalyzer()));
            }
            ChangeQueue queue = new ChangeQueue(changes);
            List<NewSegment> newSegments = backlogAnalyzers.subList(0, threadCount).parallelStream()
                    .map(analyzer -> buildSegment(queue, analyzer))
                    .toList();
            List<SegmentState> segments = manifest.segments().stream()
                    .map(state -> state.deleteRecords(queue.getPolledKeys()))
                    .toList();
            List<Change> appliedChanges = queue.getPolledChanges();
            commit(segments, newSegments, appliedChanges);
            boolean hasMore = appliedChanges.size() < changes.size() || changes.size() == MAX_CHANGES_PER_SEGMENT;
            backlogAnalyzers.removeIf(analyzer -> !hasMore || analyzer.tokens.getLemmaCount() > MAX_CACHED_LEMMAS);
            return hasMore;
        } finally {
            updateLock.unlock();
        }
    }

    private NewSegment buildSegment(ChangeQueue queue, TypeTraits analyzer) {
        SegmentBuilder builder = new SegmentBuilder(analyzer);
        String key;
        while (!builder.isFull() && (key = queue.pollKey()) != null) {
            addRecord(key, builder);
        }
        return NewSegment.of(builder);
    }

    /**
     * Rebuilds one segment with many deleted records, or merges some small ones. Returns false if there was none, or if a
     * scan is running.
     */
    public boolean compactNextSegments() {
        if (!compactionLock.writeLock().tryLock()) {
            return false;
        }
        try {
            return rebuildNextSegments(MAX_DELETED_SHARE);
        } finally {
            compactionLock.writeLock().unlock();
        }
    }

    /** Deletes all that the index holds of withdrawn and replaced records. If there are any, it waits for running scans. */
    public void purgeDeletedRecords() {
        applyAllChanges();
        while (snapshot.getManifest().segments().stream().anyMatch(state -> state.getDeletedShare() > 0)) {
            compactionLock.writeLock().lock();
            try {
                rebuildNextSegments(0);
            } finally {
                compactionLock.writeLock().unlock();
            }
        }
    }

    private boolean rebuildNextSegments(double maxDeletedShare) {
        updateLock.lock();
        try {
            List<SegmentState> segments = loadManifest().segments();
            List<SegmentState> selected = MergePolicy.selectSegments(segments, maxDeletedShare);
            if (selected.isEmpty()) {
                return false;
            }
            SegmentBuilder builder = new SegmentBuilder(new TypeTraits(storage.createAnalyzer()));
            Set<String> movedKeys = new HashSet<>();
            // A record that changed after its segment was built is in the journal too, and will be replaced again.
            for (SegmentState state : selected) {
                for (IndexedRecord record : state.listLiveRecords()) {
                    if (builder.getTokenCount() < SegmentBuilder.MAX_TOKENS) {
                        movedKeys.add(record.key());
                        addRecord(record.key(), builder);
                    }
                }
            }
            commit(
                    segments.stream()
                            .map(state -> selected.contains(state) ? state.deleteRecords(movedKeys) : state)
                            .toList(),
                    List.of(NewSegment.of(builder)),
                    List.of());
            return true;
        } finally {
            updateLock.unlock();
        }
    }

    private void addRecord(String key, SegmentBuilder builder) {
        StoredDocument document = storage.findRecord(key);
        if (document != null && document.block().size() > 0) {
            builder.addRecord(key, document);
        }
    }

    /** Returns the current manifest, after reading it again if another process has changed it. */
    private IndexManifest loadManifest() {
        byte[] stored = storage.readManifest();
        if (!Arrays.equals(stored, storedManifest)) {
            snapshot = new IndexSnapshot(IndexManifest.read(stored, storage), storage);
            storedManifest = stored;
        }
        return snapshot.getManifest();
    }

    /** Publishes those of {@code segments} that have a live record, followed by {@code newSegments}. */
    private void commit(List<SegmentState> segments, List<NewSegment> newSegments, List<Change> appliedChanges) {
        IndexManifest previous = snapshot.getManifest();
        Map<BlockKey, byte @Nullable []> writes = new HashMap<>();
        List<SegmentState> nextSegments = new ArrayList<>();
        for (SegmentState state : segments) {
            if (state.getDeletedShare() < 1) {
                nextSegments.add(state);
            } else {
                IntStream.range(0, state.segment().getHeader().getBlockCount())
                        .forEach(
                                block -> writes.put(new BlockKey(state.segment().getId(), block), null));
            }
        }
        long nextId = previous.nextSegmentId();
        for (NewSegment added : newSegments) {
            if (added.recordCount > 0) {
                long id = nextId++;
                IntStream.range(0, added.blocks.size())
                        .forEach(block -> writes.put(new BlockKey(id, block), added.blocks.get(block)));
                Segment segment = storage.isWritable() ? Segment.open(id, storage) : new Segment(id, added.blocks::get);
                nextSegments.add(new SegmentState(segment, added.recordCount, added.tokenCount, new BitSet()));
            }
        }
        long sequence = appliedChanges.isEmpty()
                ? previous.sequence()
                : appliedChanges.getLast().sequence();
        IndexManifest next = new IndexManifest(sequence, nextId, nextSegments);
        byte[] encoded = storage.isWritable() ? next.encode() : storedManifest;
        if (storage.isWritable()) {
            storage.commit(encoded, writes, appliedChanges);
        }
        snapshot = new IndexSnapshot(next, storage);
        storedManifest = encoded;
    }
}
