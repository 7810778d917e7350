package org.lexstream.topology.entries;

import java.util.List;
import java.util.Map;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.senses.SenseInducer;
import org.lexstream.topology.senses.ContextModelPhase;
import org.lexstream.topology.senses.SenseQueue;
import org.lexstream.topology.senses.SenseUpdater;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.PhaseRunner;
import org.lexstream.topology.support.SchedulingPolicy;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;
import org.lexstream.topology.support.TaskScheduler;

/**
 * Ranks the entries that this task owns. Live work waits in a stored queue and runs first. A full refresh visits every
 * entry twice: to find its initial neighbors and, once all tasks have published those, to rerank it. Senses come after
 * the lists, in both.
 */
public final class RankingProcessor implements TaskProcessor {
    private final TaskContext task;
    private final EntryUpdater updater;
    private final RankingQueue queue;
    private final DefinitionChangeQueue definitionChanges;
    private final SenseUpdater senses;
    private final PhaseRunner phaseRunner;

    public RankingProcessor(TaskContext task, InstancePool<SenseInducer> senseInducers) {
        this.task = task;
        SenseQueue senseQueue = new SenseQueue(task);
        updater = new EntryUpdater(task, senseQueue);
        senses = new SenseUpdater(task, senseQueue, senseInducers, updater::getRanker);
        queue = new RankingQueue(task, updater);
        definitionChanges = new DefinitionChangeQueue(task, updater);
        // Only the final lists need the concept space, so it can be learned while the phases before them run.
        phaseRunner = new PhaseRunner(
                task,
                ProcessorId.RANKING,
                Map.of(
                        RefreshPhase.INITIAL_NEIGHBORS,
                        new WordIterationPhase(
                                task.views().getIndex(),
                                () -> true,
                                () -> updater.listOwnedWordIds(false),
                                (wordId, _) -> updater.updateInitialNeighbors(wordId)),
                        RefreshPhase.FINAL_LISTS,
                        new WordIterationPhase(
                                task.views().getIndex(),
                                task.views().getConcepts()::coversLastRefresh,
                                () -> updater.listOwnedWordIds(true),
                                updater::rankForRefresh),
                        RefreshPhase.SENSE_MODELS,
                        new ContextModelPhase(task, senseInducers),
                        RefreshPhase.SENSES,
                        new WordIterationPhase(
                                task.views().getIndex(),
                                senses::prepareRefresh,
                                senses::listWordIds,
                                (wordId, _) -> senses.updateSenses(wordId))));
        task.scheduler().scheduleWork();
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(new Subscription<>(TypedTopic.BY_ENTRY, this::onMessage));
    }

    private void onMessage(InputRecord<Messages.ForEntries> record) {
        switch (record.message()) {
            case ControlMessage.RankingWork work -> queue.add(work);
            case ControlMessage.StartRefresh start -> phaseRunner.start(start);
        }
        task.scheduler().scheduleWork();
    }

    @Override
    public void runScheduledWork() {
        TaskScheduler scheduler = task.scheduler();

        if (canPublishLive()) {
            definitionChanges.runSlice(scheduler.startLiveSlice());
            queue.runSlice(scheduler.startLiveSlice());
            senses.runLiveSlice(/* isIdle= */ queue.isEmpty() && !phaseRunner.isRunning());
        } else if (senses.hasLiveWork()) {
            scheduler.scheduleWork(SchedulingPolicy.RECHECK_MILLIS);
        }
        phaseRunner.runSlice();
        long sequence = queue.getQueuedReferenceSequence();
        boolean definitionsApplied = definitionChanges.hasApplied(sequence);
        if (definitionsApplied
                && !queue.hasDecisionWork()
                && sequence > task.tables().getWatermark(Watermark.APPLIED_REFERENCES)) {
            task.tables().storeWatermark(Watermark.APPLIED_REFERENCES, sequence);
        }
        updater.saveStats(queue.countEntries());
        if (!queue.isEmpty() || !definitionsApplied) {
            scheduler.scheduleWork(SchedulingPolicy.RECHECK_MILLIS);
        }
    }

    /**
     * False while live work would replace published lists with worse ones: while the replica lacks a refresh, a decision
     * or a definition that the task has applied, as after a move, and while an upgrade has replayed only part of the input.
     */
    private boolean canPublishLive() {
        return phaseRunner.isReplicaCurrent()
                && task.views().hasReached(Watermark.LIVE_REFERENCES, queue.getQueuedReferenceSequence())
                && task.views().getConcepts().hasApplied(definitionChanges.getAppliedSequence())
                && !task.views().isUpgrading();
    }
}
