package org.lexstream.topology.support;

import java.time.InstantSource;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.replica.ReplicaViews;

/**
 * Decides when one task works and commits. It is the only caller of Streams' {@code schedule} and {@code commit}.
 *
 * <p>Work is scheduled only while there is some, because Streams commits after every punctuation and an idle service
 * must write nothing.
 */
public final class TaskScheduler {
    private final InstantSource clock;
    private final ReplicaViews views;
    private final LoadClassifier classifier = new LoadClassifier();
    private final OneShotPunctuator workPunctuator;
    private final OneShotPunctuator commitPunctuator;
    private long lastInputMillis;

    /** {@code work} runs when {@link #scheduleWork} is due, and {@code onCommitRequest} with each request to commit. */
    TaskScheduler(
            ProcessorContext<?, ?> context,
            ProcessorDependencies dependencies,
            Runnable work,
            Runnable onCommitRequest) {
        clock = dependencies.clock();
        views = dependencies.views();
        OneShotPunctuator.Timer timer =
                (delay, action) -> context.schedule(delay, PunctuationType.WALL_CLOCK_TIME, _ -> action.run());
        workPunctuator = new OneShotPunctuator(timer, clock, work);
        commitPunctuator = new OneShotPunctuator(timer, clock, () -> {
            onCommitRequest.run();
            context.commit();
        });
    }

    public long getCurrentMillis() {
        return clock.millis();
    }

    /** The input timestamp of the last data record; 0 before the first. */
    public long getLastInputMillis() {
        return lastInputMillis;
    }

    /** A bulk load lasts until its refresh has counted it, since its end can arrive slowly, as a large withdrawal does. */
    public LoadMode getMode() {
        RefreshStatus status = views.getRefreshStatus();
        if (status.backfill() && status.state() == RefreshStatus.State.COUNTING) {
            return LoadMode.BULK;
        }
        return classifier.classify(clock.millis());
    }

    public SchedulingPolicy getPolicy() {
        return SchedulingPolicy.of(getMode());
    }

    /** Notes the size of the data record being processed. */
    public void recordTokens(long tokenCount) {
        classifier.recordTokens(tokenCount, lastInputMillis, clock.millis());
    }

    /** Runs the processor's scheduled work after the next poll. */
    public void scheduleWork() {
        scheduleWork(1);
    }

    /** Runs the processor's scheduled work once after {@code delayMillis}, unless it is already due earlier. */
    public void scheduleWork(long delayMillis) {
        workPunctuator.scheduleAfter(delayMillis);
    }

    /** Commits promptly in every mode, because another task or a user waits for what was written. */
    public void requestCommit() {
        commitPunctuator.scheduleAfter(SchedulingPolicy.of(LoadMode.LIVE).commitDelayMillis());
    }

    /** Every commit of a thread covers all its tasks, so it also answers this task's pending request. */
    void recordCommit() {
        commitPunctuator.cancel();
    }

    public Deadline startLiveSlice() {
        return new Deadline(clock, clock.millis() + SchedulingPolicy.LIVE_SLICE_MILLIS);
    }

    /** Starts a slice of live work that is less urgent than the lists, which wait for it on the same thread. */
    public Deadline startBackgroundSlice() {
        return new Deadline(clock, clock.millis() + SchedulingPolicy.BACKGROUND_SLICE_MILLIS);
    }

    Deadline startRefreshSlice(boolean backfill) {
        SchedulingPolicy policy = SchedulingPolicy.of(backfill ? LoadMode.BULK : LoadMode.LIVE);
        commitPunctuator.scheduleAfter(policy.refreshCommitDelayMillis());
        return new Deadline(clock, clock.millis() + policy.refreshSliceMillis());
    }

    /** Call it before a data record is processed. */
    void recordInput(long timestamp) {
        long nowMillis = clock.millis();
        lastInputMillis = Math.min(nowMillis, timestamp);
        classifier.recordInput(lastInputMillis, nowMillis);
    }

    /** Call it after a data record is processed. */
    void scheduleCommit() {
        commitPunctuator.scheduleAfter(getPolicy().commitDelayMillis());
    }
}
