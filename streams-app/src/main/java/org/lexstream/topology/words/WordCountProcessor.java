package org.lexstream.topology.words;

import java.util.List;
import java.util.Map;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.CountTables;
import org.lexstream.distributional.counting.PendingDeltas;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.Messages.ForWords;
import org.lexstream.protocol.Messages.WordDeltas;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.LoadClassifier;
import org.lexstream.topology.support.LoadMode;
import org.lexstream.topology.support.PhaseRunner;
import org.lexstream.topology.support.SchedulingPolicy;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;
import org.lexstream.topology.support.TaskScheduler;
import org.lexstream.topology.support.TaskTables;

/**
 * Stores the counts of the words that this task owns, and publishes the profiles of those that become stale. Live input is aggregated
 * at once. A bulk load is aggregated in large batches, and its words wait for the full refresh that follows it.
 */
public final class WordCountProcessor implements TaskProcessor {
    /** How often a bulk load is checked for its end, which the buffered input and the new frequent words wait for. */
    private static final int BULK_RECHECK_MILLIS = 250;

    private final TaskContext task;
    private final TaskScheduler scheduler;
    private final CooccurrenceCounter counter;
    private final PendingDeltas pending;
    private final StaleWordQueue staleWords;
    private final MarginalsChangeTracker changeTracker;
    private final MarginalsPhase marginalsPhase;
    private final PhaseRunner phaseRunner;

    public WordCountProcessor(TaskContext task) {
        this.task = task;
        scheduler = task.scheduler();
        counter = new CooccurrenceCounter(
                openCountTables(task.tables()),
                task.partition(),
                task.getSettings().getMethodConfig().counting(),
                task.getSettings().get(Settings.THRESHOLD));
        pending = counter.getPending();
        DeclaredTermPublisher declaredTerms = new DeclaredTermPublisher(task);
        ProfilePublisher publisher = new ProfilePublisher(task, counter.getFrequencies(), declaredTerms);
        staleWords = new StaleWordQueue(task, counter, publisher);
        changeTracker = new MarginalsChangeTracker(task);
        marginalsPhase = new MarginalsPhase(task, counter, changeTracker);
        phaseRunner = new PhaseRunner(
                task,
                ProcessorId.WORD_COUNT,
                Map.of(
                        RefreshPhase.MARGINALS,
                        marginalsPhase,
                        RefreshPhase.PROFILES,
                        new ProfilesPhase(task, counter, publisher, declaredTerms)));
        scheduler.scheduleWork();
    }

    private static CountTables openCountTables(TaskTables tables) {
        TableWriter<FormKey, Boolean> forms = tables.open(Tables.FORMS);
        return new CountTables(
                tables.open(Tables.SYMBOL_DICTIONARIES),
                tables.open(Tables.WORD_FREQUENCIES),
                tables.open(Tables.COOCCURRENCE_ROWS),
                tables.open(Tables.PENDING_DELTAS),
                (form, word, isAttested) -> forms.put(new FormKey(form, word), isAttested ? Boolean.TRUE : null));
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(new Subscription<>(TypedTopic.BY_WORD, this::onMessage));
    }

    private void onMessage(InputRecord<ForWords> record) {
        switch (record.message()) {
            case WordDeltas(byte[] deltas) -> addDeltas(deltas);
            case ControlMessage.Barrier barrier -> onBarrier(barrier);
            case ControlMessage.StartRefresh start -> {
                if (start.hasLaterInput()) {
                    marginalsPhase.setInputAfterBarrier(true);
                }
                phaseRunner.start(start);
            }
        }
    }

    private void addDeltas(byte[] deltas) {
        long previousTokenCount = pending.getTokenCount();
        pending.add(deltas);
        marginalsPhase.setInputAfterBarrier(true);
        scheduler.recordTokens(pending.getTokenCount() - previousTokenCount);
        if (pending.getTokenCount() >= SchedulingPolicy.MAX_BATCH_TOKENS
                || pending.getByteCount() >= BufferLimits.getMaxBytesPerTask(task.partitionCount())) {
            aggregatePending();
        }
        scheduler.scheduleWork(scheduler.getPolicy().commitDelayMillis());
    }

    private void onBarrier(ControlMessage.Barrier barrier) {
        if (task.barriers().recordBarrier(TypedTopic.BY_WORD, barrier, task.partitionCount())) {
            aggregatePending();
            staleWords.postponeDeferredWords();
            marginalsPhase.setInputAfterBarrier(false);
            task.output()
                    .sendToCoordinator(new ControlMessage.TaskCompleted(
                            task.name(), barrier.round(), RefreshStatus.State.COUNTING));
            scheduler.scheduleWork();
        }
    }

    @Override
    public void beforeCommit() {
        if (pending.getTokenCount() > scheduler.getPolicy().minBatchTokens()) {
            aggregatePending();
        }
        counter.save();
    }

    @Override
    public void runScheduledWork() {
        boolean bulkLoad = scheduler.getMode() == LoadMode.BULK;
        if (!bulkLoad && pending.getTokenCount() > 0) {
            aggregatePending();
            scheduler.requestCommit();
        }
        if (!bulkLoad || phaseRunner.isRunning()) {
            trackFrequentWords(/* isBulkLoad= */ false, /* live= */ false);
        }
        boolean canPublish =
                phaseRunner.isReplicaCurrent() && !task.views().getMarginals().isEmpty();
        if (canPublish) {
            staleWords.publishSlice(/* includeDeferred= */ !bulkLoad && !phaseRunner.isRunning());
        }
        phaseRunner.runSlice();
        changeTracker.recordCurrentSettings();

        staleWords.scheduleNextWork(canPublish);
        if (bulkLoad) {
            scheduler.scheduleWork(BULK_RECHECK_MILLIS);
        }
    }

    private void aggregatePending() {
        boolean live = scheduler.getMode() == LoadMode.LIVE
                && pending.getTokenCount() <= LoadClassifier.BULK_TOKENS
                && !task.views().getMarginals().isEmpty();
        boolean hasBatches = pending.getByteCount() > 0;
        CooccurrenceCounter.Aggregation aggregation = counter.aggregatePending();
        if (hasBatches) {
            changeTracker.recordAggregation(aggregation.hasRemovals());
        }
        staleWords.addChangedWords(aggregation.trackedWordIds(), live);
        trackFrequentWords(scheduler.getMode() == LoadMode.BULK, live);
    }

    private void trackFrequentWords(boolean isBulkLoad, boolean live) {
        int threshold = task.getSettings().get(Settings.THRESHOLD);
        staleWords.addChangedWords(counter.getFrequencies().trackFrequentWords(threshold, isBulkLoad), live);
    }
}
