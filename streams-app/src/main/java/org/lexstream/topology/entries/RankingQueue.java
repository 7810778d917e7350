package org.lexstream.topology.entries;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.RankRequest;
import org.lexstream.protocol.ControlMessage.RankingWork;
import org.lexstream.protocol.ControlMessage.ReferencesChanged;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;

/** One ranking task's live work. It is stored, and taken in order as soon as the replica has caught up with each item. */
final class RankingQueue {
    private static final int MAX_WORDS_PER_REQUEST = 5_000;

    private final TaskContext task;
    private final EntryUpdater updater;
    private final StateTable<Long, RankingWork> table;
    private final TreeMap<Long, RankingWork> items = new TreeMap<>();
    private final StoredCounter queuedReferenceSequence;

    /** For each word ranked since the queue was last empty, the replica's {@code LIVE_PROFILES} at that time. */
    private final Long2LongOpenHashMap rankedAtSequence = new Long2LongOpenHashMap();

    /** The next word of the first item. After a restart, the item starts again. */
    private int nextWordIndex;

    RankingQueue(TaskContext task, EntryUpdater updater) {
        this.task = task;
        this.updater = updater;
        table = task.tables().open(Tables.RANKING_QUEUE);
        table.forEach(items::put);
        queuedReferenceSequence = task.tables().openCounter("references-read");
    }

    void add(RankingWork work) {
        long key = items.isEmpty() ? 0 : items.lastKey() + 1;
        items.put(key, work);
        table.put(key, work);
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    /** Returns the number of distinct entries that wait. A request may also name words that have no entry. */
    long countEntries() {
        LongSet wordIds = new LongOpenHashSet();
        int startIndex = nextWordIndex;
        for (RankRequest request : streamRequests().toList()) {
            Arrays.stream(request.wordIds(), startIndex, request.wordIds().length)
                    .filter(updater::hasEntry)
                    .forEach(wordIds::add);
            startIndex = 0;
        }
        return wordIds.size();
    }

    /** The {@code LIVE_REFERENCES} sequence up to which changed decisions have been turned into requests. */
    long getQueuedReferenceSequence() {
        return queuedReferenceSequence.get();
    }

    /** Whether one of those requests still waits. */
    boolean hasDecisionWork() {
        return streamRequests().anyMatch(request -> request.cause() == RankRequest.Cause.DECISION);
    }

    /** Works until {@code deadline}, or until the next item must wait for the replica. */
    void runSlice(Deadline deadline) {
        while (!items.isEmpty() && isReady(items.firstEntry().getValue())) {
            switch (items.firstEntry().getValue()) {
                case RankRequest request -> {
                    if (!rankWords(request, deadline)) {
                        task.scheduler().scheduleWork();
                        return;
                    }
                }
                case ReferencesChanged change -> queueAffectedWords(change);
            }
            table.delete(items.pollFirstEntry().getKey());
        }
        if (items.isEmpty()) {
            rankedAtSequence.clear();
        }
    }

    private Stream<RankRequest> streamRequests() {
        return items.values().stream().filter(RankRequest.class::isInstance).map(RankRequest.class::cast);
    }

    private boolean isReady(RankingWork work) {
        return switch (work) {
            case ReferencesChanged change -> task.views().hasReached(Watermark.LIVE_REFERENCES, change.sequence());
            case RankRequest request
            when request.cause() == RankRequest.Cause.DECISION ->
                task.views().hasReached(Watermark.LIVE_REFERENCES, request.sequence());
            case RankRequest request ->
                task.views().getWatermark(Watermark.LIVE_PROFILES, request.sender()) >= request.sequence();
        };
    }

    /** Returns whether the request is complete. */
    private boolean rankWords(RankRequest request, Deadline deadline) {
        while (nextWordIndex < request.wordIds().length) {
            if (!deadline.hasTimeLeft()) {
                return false;
            }
            rankWord(request.wordIds()[nextWordIndex], request);
            nextWordIndex++;
        }
        nextWordIndex = 0;
        return true;
    }

    private void rankWord(long wordId, RankRequest request) {
        if (request.cause() == RankRequest.Cause.PROFILE) {
            if (rankedAtSequence.get(wordId) >= request.sequence()) {
                return;
            }
            rankedAtSequence.put(wordId, task.views().getWatermark(Watermark.LIVE_PROFILES, task.partition()));
        }
        updater.rankLive(wordId, request.cause());
        task.scheduler().requestCommit();
    }

    private void queueAffectedWords(ReferencesChanged change) {
        long[] wordIds = task.views()
                .getCuration()
                .findAffectedWordIds(change.previousDecisions())
                .longStream()
                .filter(updater::isOwned)
                .toArray();
        for (int start = 0; start < wordIds.length; start += MAX_WORDS_PER_REQUEST) {
            long[] batch = Arrays.copyOfRange(wordIds, start, Math.min(wordIds.length, start + MAX_WORDS_PER_REQUEST));
            add(new RankRequest(RankRequest.Cause.DECISION, 0, change.sequence(), batch));
        }
        queuedReferenceSequence.set(Math.max(queuedReferenceSequence.get(), change.sequence()));
    }
}
