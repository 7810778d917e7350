package org.lexstream.topology.coordinator;

import java.util.List;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.BulkLoadLease;
import org.lexstream.protocol.ControlMessage.CountRequest;
import org.lexstream.protocol.ControlMessage.DocumentDates;
import org.lexstream.protocol.ControlMessage.InputProgress;
import org.lexstream.protocol.ControlMessage.RecordsRejected;
import org.lexstream.protocol.ControlMessage.RefreshAdvice;
import org.lexstream.protocol.ControlMessage.RefreshRequest;
import org.lexstream.protocol.ControlMessage.SettingsChanged;
import org.lexstream.protocol.ControlMessage.StartRefresh;
import org.lexstream.protocol.ControlMessage.TaskCompleted;
import org.lexstream.protocol.ControlMessage.TrendsDetected;
import org.lexstream.protocol.CoordinatorState;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.RefreshStatus.State;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;

/**
 * Runs full refreshes, one at a time. It feeds control messages to the {@link RefreshStateMachine}, sends what each
 * transition calls for, and publishes the {@link RefreshStatus}.
 */
public final class RefreshCoordinator implements TaskProcessor {
    private static final int START_DELAY_MILLIS = 500;

    private final TaskContext task;
    private final StateTable<SingletonKey, CoordinatorState> stateTable;
    private final StateTable<SingletonKey, RefreshStatus> statusTable;
    private final StoredCounter rejectedCount;
    private final StoredCounter trendChanges;
    private final TrendEventPublisher trendEvents;
    private final RefreshTrigger trigger;
    private final RetentionTracker retention;
    private CoordinatorState state;

    /** A barrier is a tombstone, which compaction may have dropped while no instance was running. */
    private boolean mustResendBarriers;

    public RefreshCoordinator(TaskContext task) {
        this.task = task;
        stateTable = task.tables().open(Tables.COORDINATOR_STATE);
        statusTable = task.tables().open(Tables.REFRESH_STATUS);
        rejectedCount = task.tables().openCounter("rejected");
        trendChanges = task.tables().openCounter("trend-changes");
        trendEvents = new TrendEventPublisher(task);
        retention = new RetentionTracker(task);
        trigger = new RefreshTrigger(task.scheduler().getCurrentMillis());
        state = stateTable.getOrDefault(SingletonKey.KEY, CoordinatorState.INITIAL);
        mustResendBarriers = state.run().state() == State.COUNTING;
        task.scheduler().scheduleWork(START_DELAY_MILLIS);
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(new Subscription<>(TypedTopic.CONTROL, this::onMessage));
    }

    private void onMessage(InputRecord<Messages.ForCoordinator> record) {
        RefreshStateMachine machine = createStateMachine();
        long nowMillis = task.scheduler().getCurrentMillis();
        switch (record.message()) {
            case InputProgress progress ->
                applyTransition(machine.onInputProgress(
                        state, progress, trigger.recordProgress(state, progress, nowMillis), nowMillis));
            case RefreshAdvice _ -> trigger.recordAdvice(state);
            case TaskCompleted completed -> applyTransition(machine.onTaskCompleted(state, completed, nowMillis));
            case SettingsChanged(long digest) -> applyTransition(machine.onSettingsChanged(state, digest));
            case RefreshRequest _ -> {
                trigger.setBulkLoadLease(nowMillis);
                applyTransition(machine.onRefreshRequest(state, record.offset()));
            }
            case CountRequest _ -> applyTransition(machine.onCountRequest(state, record.offset()));
            case DocumentDates dates -> retention.recordDates(dates);
            case BulkLoadLease _ -> trigger.setBulkLoadLease(nowMillis + BulkLoadLease.MILLIS);
            case RecordsRejected(long count) -> rejectedCount.add(count);
            case TrendsDetected trends -> {
                trendChanges.set(trends.changes());
                trendEvents.publish(trends);
            }
        }
        runScheduledWork();
    }

    @Override
    public void runScheduledWork() {
        if (mustResendBarriers && state.run().state() == State.COUNTING) {
            sendBarriers();
        }
        mustResendBarriers = false;
        long dueMillis = startRoundIfDue();
        RefreshStatus status = state.toStatus(trendChanges.get(), rejectedCount.get(), dueMillis);
        if (!status.equals(statusTable.get(SingletonKey.KEY))) {
            statusTable.put(SingletonKey.KEY, status);
        }
    }

    /** Starts a due refresh, or else a requested count. Returns when the next refresh is scheduled, or 0. */
    private long startRoundIfDue() {
        if (state.run().state() != State.IDLE) {
            return 0;
        }
        long nowMillis = task.scheduler().getCurrentMillis();
        long dueMillis = trigger.computeDueMillis(state, task.getSettings(), nowMillis);
        if (dueMillis <= nowMillis) {
            applyTransition(createStateMachine().startRefresh(state));
            return 0;
        }
        if (state.inputs().request() > state.countedRequest()) {
            applyTransition(createStateMachine().startCount(state));
        }
        if (dueMillis == RefreshTrigger.NEVER) {
            return 0;
        }
        task.scheduler().scheduleWork(Math.min(dueMillis - nowMillis, trigger.getValidityMillis(nowMillis)));
        return dueMillis;
    }

    private RefreshStateMachine createStateMachine() {
        return new RefreshStateMachine(task.partitionCount(), retention::computeExpiredDay);
    }

    private void applyTransition(CoordinatorState next) {
        if (next.equals(state)) {
            return;
        }
        CoordinatorState.Run previous = state.run();
        state = next;
        stateTable.put(SingletonKey.KEY, next);
        CoordinatorState.Run run = next.run();
        if (run.round() != previous.round() || run.state() != previous.state()) {
            switch (run.state()) {
                case COUNTING -> sendBarriers();
                case RANKING -> {
                    boolean hasLaterInput = next.inputs().toCoverage().changes()
                            != run.coverage().changes();
                    StartRefresh start = new StartRefresh(run.round(), run.backfill(), hasLaterInput);
                    RefreshPhase.listOwners().forEach(owner -> task.output().sendStartRefresh(owner, start));
                }
                case IDLE -> task.scheduler().requestCommit();
            }
        }
    }

    private void sendBarriers() {
        for (TypedTopic<Messages.Input> topic :
                List.of(TypedTopic.ARTICLES, TypedTopic.DEFINITIONS, TypedTopic.CURATION)) {
            task.barriers().broadcast(topic, state.run().round(), state.run().expiredDay());
        }
    }
}
