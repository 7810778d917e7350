package org.lexstream.topology.coordinator;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.ControlMessage.InputProgress;
import org.lexstream.protocol.CoordinatorState;
import org.lexstream.protocol.CoordinatorState.Completed;
import org.lexstream.protocol.CoordinatorState.Coverage;
import org.lexstream.protocol.CoordinatorState.Inputs;
import org.lexstream.protocol.CoordinatorState.Run;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus.State;

/**
 * The transitions of a full refresh, as pure functions of the {@link CoordinatorState}.
 *
 * <pre>
 * IDLE -> COUNTING -> RANKING -> IDLE
 *         COUNTING -> COUNTING   the retention window has moved, so a second round expires documents
 *         COUNTING -> IDLE       nothing has changed since the last refresh, or only a count was requested
 * </pre>
 *
 * @param expiredDaySupplier computes the last day before the retention window
 */
record RefreshStateMachine(int partitionCount, LongSupplier expiredDaySupplier) {
    /** The digest of a round in which tasks may have used other settings. It matches none, so another round follows. */
    private static final long MIXED_SETTINGS_DIGEST = 0;

    /** The processors at which barriers end. */
    private static final List<ProcessorId> BARRIER_RECEIVERS =
            List.of(ProcessorId.DOCUMENT_DIFF, ProcessorId.WORD_COUNT, ProcessorId.REFERENCE_DATA);

    /** {@code bulkLoad} says that the reported input is part of a bulk load. */
    CoordinatorState onInputProgress(CoordinatorState state, InputProgress progress, boolean bulkLoad, long nowMillis) {
        Inputs inputs = state.inputs();
        Map<String, InputProgress> tasks = new TreeMap<>(inputs.tasks());
        tasks.put(progress.task(), progress);
        boolean allCovered =
                inputs.toCoverage().changes() == state.run().coverage().changes();
        long firstChangeMillis = allCovered ? nowMillis : inputs.firstChangeMillis();
        CoordinatorState next = state.withInputs(
                inputs.withProgress(tasks, firstChangeMillis).withBackfill(inputs.backfill() || bulkLoad));
        Run run = state.run();
        if (run.state() != State.COUNTING
                || run.countOnly()
                || !run.awaitedTasks().contains(progress.task())) {
            return next;
        }
        // The task has not forwarded the barrier yet, so the running round covers these changes.
        Coverage covered = run.coverage();
        return withCoverage(
                next,
                new Coverage(
                        covered.changes() + countNewChanges(state, progress),
                        covered.settingsDigest(),
                        covered.request()));
    }

    /** The changes in {@code progress} that {@code state} does not know yet. */
    static long countNewChanges(CoordinatorState state, InputProgress progress) {
        InputProgress previous = state.inputs().tasks().get(progress.task());
        return progress.changes() - (previous == null ? 0 : previous.changes());
    }

    CoordinatorState onRefreshRequest(CoordinatorState state, long request) {
        return state.withInputs(state.inputs().withRequests(request, request));
    }

    CoordinatorState onCountRequest(CoordinatorState state, long request) {
        return state.withInputs(
                state.inputs().withRequests(request, state.inputs().refreshRequest()));
    }

    CoordinatorState onSettingsChanged(CoordinatorState state, long digest) {
        Inputs inputs = state.inputs();
        CoordinatorState next = state.withInputs(inputs.withSettingsDigest(digest));
        Run run = state.run();
        if (run.round() == 0) {
            // An empty lexicon is exact under any settings.
            return next.withCompleted(new Completed(new Coverage(0, digest, -1), 0, 0, 0, 0));
        }
        Coverage covered = run.coverage();
        boolean revertsDuringRound =
                run.state() != State.IDLE && digest == covered.settingsDigest() && digest != inputs.settingsDigest();
        return revertsDuringRound
                ? withCoverage(next, new Coverage(covered.changes(), MIXED_SETTINGS_DIGEST, covered.request()))
                : next;
    }

    /** The window moves forward only in a second round, since the input of the first may withdraw the newest date. */
    CoordinatorState startRefresh(CoordinatorState state) {
        return startRound(state, Math.min(state.run().expiredDay(), expiredDaySupplier.getAsLong()), false);
    }

    /** Starts a round that answers the pending count requests. No refresh request may be pending. */
    CoordinatorState startCount(CoordinatorState state) {
        Coverage completed = state.completed().coverage();
        return state.withRun(new Run(
                state.run().round() + 1,
                State.COUNTING,
                listTasks(BARRIER_RECEIVERS),
                new Coverage(
                        completed.changes(),
                        completed.settingsDigest(),
                        state.inputs().request()),
                state.run().expiredDay(),
                /* expiryPass= */ false,
                /* countOnly= */ true,
                /* backfill= */ false));
    }

    CoordinatorState onTaskCompleted(CoordinatorState state, ControlMessage.TaskCompleted completed, long nowMillis) {
        Run run = state.run();
        if (completed.round() != run.round()
                || completed.state() != run.state()
                || !run.awaitedTasks().contains(completed.task())) {
            return state;
        }
        List<String> awaitedTasks = run.awaitedTasks().stream()
                .filter(task -> !task.equals(completed.task()))
                .toList();
        if (!awaitedTasks.isEmpty()) {
            return withRunState(state, run.state(), awaitedTasks, run.backfill());
        }
        return run.state() == State.COUNTING ? onInputCounted(state, nowMillis) : completeRound(state, true, nowMillis);
    }

    private CoordinatorState startRound(CoordinatorState state, long expiredDay, boolean expiryPass) {
        return state.withRun(new Run(
                state.run().round() + 1,
                State.COUNTING,
                listTasks(BARRIER_RECEIVERS),
                state.inputs().toCoverage(),
                expiredDay,
                expiryPass,
                /* countOnly= */ false,
                /* backfill= */ false));
    }

    private CoordinatorState onInputCounted(CoordinatorState state, long nowMillis) {
        Run run = state.run();
        long expiredDay = expiredDaySupplier.getAsLong();
        if (expiredDay != run.expiredDay() && !run.expiryPass() && !run.countOnly()) {
            return startRound(state, expiredDay, true);
        }
        Inputs inputs = state.inputs();
        CoordinatorState counted =
                new CoordinatorState(inputs, run, run.round(), run.coverage().request(), state.completed());
        if (run.countOnly()) {
            Completed previous = state.completed();
            return withRunState(counted, State.IDLE, List.of(), false)
                    .withCompleted(new Completed(
                            run.coverage(),
                            previous.tokens(),
                            previous.atMillis(),
                            previous.publishedRound(),
                            previous.refreshCount()));
        }
        if (run.coverage().hasSameContent(state.completed().coverage())) {
            return completeRound(counted, false, nowMillis);
        }
        return withRunState(counted, State.RANKING, listTasks(RefreshPhase.listOwners()), inputs.backfill())
                .withInputs(inputs.withBackfill(false));
    }

    private static CoordinatorState completeRound(CoordinatorState state, boolean ranPhases, long nowMillis) {
        Completed previous = state.completed();
        Completed completed = new Completed(
                state.run().coverage(),
                state.inputs().sumTokens(),
                nowMillis,
                ranPhases ? state.run().round() : previous.publishedRound(),
                previous.refreshCount() + (ranPhases ? 1 : 0));
        return withRunState(state, State.IDLE, List.of(), false).withCompleted(completed);
    }

    private static CoordinatorState withCoverage(CoordinatorState state, Coverage coverage) {
        Run run = state.run();
        return state.withRun(new Run(
                run.round(),
                run.state(),
                run.awaitedTasks(),
                coverage,
                run.expiredDay(),
                run.expiryPass(),
                run.countOnly(),
                run.backfill()));
    }

    private static CoordinatorState withRunState(
            CoordinatorState state, State next, List<String> awaitedTasks, boolean backfill) {
        Run run = state.run();
        return state.withRun(new Run(
                run.round(),
                next,
                awaitedTasks,
                run.coverage(),
                run.expiredDay(),
                run.expiryPass(),
                run.countOnly(),
                backfill));
    }

    private List<String> listTasks(List<ProcessorId> processors) {
        return processors.stream()
                .flatMap(processor -> IntStream.range(0, processor.getTaskCount(partitionCount))
                        .mapToObj(processor::getTaskName))
                .toList();
    }
}
