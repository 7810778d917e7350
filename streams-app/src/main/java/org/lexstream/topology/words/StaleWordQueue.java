package org.lexstream.topology.words;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.WordFrequencies;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.ControlMessage.RankRequest;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.SchedulingPolicy;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskScheduler;

/**
 * The words of one task whose profiles are out of date. Those changed by live input are published at once. The others
 * are deferred, and published slowly unless a full refresh takes them first. The queue is rebuilt from the stored
 * change counts after a restart.
 */
final class StaleWordQueue {
    private static final int MAX_DEFERRED_WORDS_PER_SLICE = 32;
    private static final int DEFERRED_INTERVAL_MILLIS = 200;
    /** The cost of ranking a word live, relative to its share of a full refresh, which reads each bucket only once. */
    private static final double LIVE_COST_RATIO = 1.7;

    private static final long NEVER = Long.MAX_VALUE;

    private final TaskContext task;
    private final TaskScheduler scheduler;
    private final CooccurrenceCounter counter;
    private final WordFrequencies frequencies;
    private final ProfilePublisher publisher;
    private final LongLinkedOpenHashSet liveWordIds = new LongLinkedOpenHashSet();
    private final LongLinkedOpenHashSet deferredWordIds = new LongLinkedOpenHashSet();
    private long deferredUntilMillis;

    /** When the oldest change reaches {@code stale.age}, which makes every changed word stale. */
    private long ageLimitMillis = NEVER;

    StaleWordQueue(TaskContext task, CooccurrenceCounter counter, ProfilePublisher publisher) {
        this.task = task;
        this.scheduler = task.scheduler();
        this.counter = counter;
        this.frequencies = counter.getFrequencies();
        this.publisher = publisher;
        queueStaleWords(LongList.of(frequencies.findChangedWords()), deferredWordIds);
        postponeDeferredWords();
    }

    /** Queues those of {@code wordIds} that are stale; {@code live} makes them urgent. */
    void addChangedWords(LongList wordIds, boolean live) {
        int deferredCount = deferredWordIds.size();
        queueStaleWords(wordIds, live ? liveWordIds : deferredWordIds);
        if (deferredWordIds.size() > deferredCount) {
            postponeDeferredWords();
            if (!isRefreshCheaper(deferredCount) && isRefreshCheaper(deferredWordIds.size())) {
                task.output().sendToCoordinator(new ControlMessage.RefreshAdvice());
            }
        }
    }

    private boolean isRefreshCheaper(int staleWordCount) {
        try (IndexReader index = task.views().getIndex().openReader()) {
            return staleWordCount * LIVE_COST_RATIO * task.partitionCount()
                    >= index.getWords().size();
        }
    }

    private void queueStaleWords(LongList wordIds, LongLinkedOpenHashSet queue) {
        Settings settings = task.getSettings();
        int threshold = settings.get(Settings.THRESHOLD);
        double staleShare = settings.get(Settings.STALE_SHARE);
        long newAgeLimitMillis =
                scheduler.getCurrentMillis() + settings.get(Settings.STALE_AGE).toMillis();
        wordIds.forEach(wordId -> {
            if (frequencies.getChangeCount(wordId) > 0) {
                ageLimitMillis = Math.min(ageLimitMillis, newAgeLimitMillis);
                if (isStale(wordId, threshold, staleShare)) {
                    queue.add(wordId);
                }
            }
        });
    }

    void postponeDeferredWords() {
        deferredUntilMillis = scheduler.getCurrentMillis() + SchedulingPolicy.DEFERRAL_MILLIS;
    }

    /** Publishes stale profiles for one slice, and asks the ranking task of this partition to rank them. */
    void publishSlice(boolean includeDeferred) {
        long nowMillis = scheduler.getCurrentMillis();
        if (nowMillis >= ageLimitMillis) {
            ageLimitMillis = NEVER;
            deferredWordIds.addAll(LongList.of(frequencies.findChangedWords()));
        }
        Deadline deadline = scheduler.startLiveSlice();
        LongArrayList published = new LongArrayList();
        publishFrom(liveWordIds, Integer.MAX_VALUE, deadline, published);
        if (includeDeferred && nowMillis >= deferredUntilMillis) {
            publishFrom(deferredWordIds, MAX_DEFERRED_WORDS_PER_SLICE, deadline, published);
        }
        if (!published.isEmpty()) {
            long sequence = task.tables().getWatermark(Watermark.LIVE_PROFILES) + 1;
            task.tables().storeWatermark(Watermark.LIVE_PROFILES, sequence);
            task.output()
                    .send(
                            TypedTopic.BY_ENTRY,
                            task.partition(),
                            null,
                            new RankRequest(
                                    RankRequest.Cause.PROFILE, task.partition(), sequence, published.toLongArray()));
        }
    }

    void scheduleNextWork(boolean canPublish) {
        if (canPublish && !liveWordIds.isEmpty()) {
            scheduler.scheduleWork();
        } else if (!liveWordIds.isEmpty() || !deferredWordIds.isEmpty()) {
            scheduler.scheduleWork(DEFERRED_INTERVAL_MILLIS);
        } else if (ageLimitMillis != NEVER) {
            scheduler.scheduleWork(Math.max(DEFERRED_INTERVAL_MILLIS, ageLimitMillis - scheduler.getCurrentMillis()));
        }
    }

    private void publishFrom(LongLinkedOpenHashSet queue, int maxWordCount, Deadline deadline, LongList published) {
        int evaluatedCount = 0;
        while (!queue.isEmpty() && evaluatedCount < maxWordCount && deadline.hasTimeLeft()) {
            long wordId = queue.removeFirstLong();
            // A full refresh may have evaluated the word since it was queued.
            if (frequencies.getChangeCount(wordId) > 0) {
                evaluatedCount++;
                if (publisher.updateProfile(wordId, () -> counter.readWord(wordId))) {
                    published.add(wordId);
                }
            }
        }
    }

    /** Whether the word has crossed {@code threshold}, or {@code staleShare} of its occurrences have changed. */
    private boolean isStale(long wordId, int threshold, double staleShare) {
        boolean wasFrequent = frequencies.getStatus(wordId) != WordFrequencies.EntryStatus.BELOW_THRESHOLD;
        long count = frequencies.getCount(wordId);
        return wasFrequent != (count >= threshold) || frequencies.getChangeCount(wordId) >= staleShare * count;
    }
}
