package org.lexstream.topology.words;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.distributional.counting.WordFrequencies;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.protocol.Watermark;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.PhaseHandler;
import org.lexstream.topology.support.TaskContext;

/**
 * Publishes the profile of every word of one task, bucket by bucket, and then those of its declared terms. The cursor is the next
 * bucket.
 *
 * <p>The replica indexes profiles more slowly than tasks produce them, and live profiles queue behind these. So outside
 * a backfill the phase stays at most {@link #MAX_LEAD_BUCKETS} ahead of this process's replica.
 */
final class ProfilesPhase implements PhaseHandler {
    private static final int BUCKETS_PER_WATERMARK = 64;
    private static final int MAX_LEAD_BUCKETS = 2 * BUCKETS_PER_WATERMARK;

    private final TaskContext task;
    private final CooccurrenceCounter counter;
    private final ProfilePublisher publisher;
    private final DeclaredTermPublisher declaredTerms;

    ProfilesPhase(
            TaskContext task,
            CooccurrenceCounter counter,
            ProfilePublisher publisher,
            DeclaredTermPublisher declaredTerms) {
        this.declaredTerms = declaredTerms;
        this.task = task;
        this.counter = counter;
        this.publisher = publisher;
    }

    @Override
    public boolean isReady(PhaseProgress progress) {
        int bucket = getNextBucket(progress);
        return bucket == counter.getBucketCount() || isWithinLead(progress, bucket);
    }

    @Override
    public OptionalLong runSlice(PhaseProgress progress, Deadline deadline) {
        if (progress.cursor() == PhaseProgress.START) {
            if (isUnchanged(progress)) {
                return OptionalLong.empty();
            }
            declaredTerms.removeUndeclaredTerms();
        }
        for (int bucket = getNextBucket(progress); bucket < counter.getBucketCount(); bucket++) {
            if (!deadline.hasTimeLeft() || !isWithinLead(progress, bucket)) {
                return OptionalLong.of(bucket);
            }
            if (bucket % BUCKETS_PER_WATERMARK == 0) {
                task.tables().sendWatermark(Watermark.PROFILE_BUCKETS, toWatermarkValue(progress, bucket));
            }
            publishBucket(bucket);
        }
        counter.releaseBuffers();
        return declaredTerms.runSlice(deadline) ? OptionalLong.empty() : OptionalLong.of(counter.getBucketCount());
    }

    /** Profiles depend only on the rows, the settings and the declared terms, and the first two reach the marginals. */
    private boolean isUnchanged(PhaseProgress progress) {
        return declaredTerms.isCurrent()
                && IntStream.range(0, task.partitionCount())
                        .allMatch(partition ->
                                task.views().getWatermark(Watermark.CHANGED_MARGINALS, partition) < progress.round());
    }

    private void publishBucket(int index) {
        WordFrequencies frequencies = counter.getFrequencies();
        LongSet wordIds = frequencies.findTrackedWords(index);
        if (!wordIds.isEmpty()) {
            RowBucket bucket = counter.readBucket(index, wordIds::contains);
            wordIds.forEach(wordId -> publisher.updateProfile(wordId, () -> bucket));
        }
        frequencies.compactShardEndingAt(index);
    }

    private boolean isWithinLead(PhaseProgress progress, int bucket) {
        return progress.backfill()
                || bucket < MAX_LEAD_BUCKETS
                || task.views().getWatermark(Watermark.PROFILE_BUCKETS, task.partition())
                        >= toWatermarkValue(progress, bucket - MAX_LEAD_BUCKETS);
    }

    private static int getNextBucket(PhaseProgress progress) {
        return (int) Math.max(0, progress.cursor());
    }

    private long toWatermarkValue(PhaseProgress progress, int bucket) {
        return progress.round() * counter.getBucketCount() + bucket;
    }
}
