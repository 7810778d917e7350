package org.lexstream.topology.support;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;

/**
 * Runs the {@link RefreshPhase}s of one task in order and in slices, each once the replica holds its prerequisites.
 * The position is stored, so a refresh survives a crash or a rebalance.
 */
public final class PhaseRunner {
    private final TaskContext task;
    private final Map<RefreshPhase, PhaseHandler> handlers;
    private final List<RefreshPhase> phases;
    private final StateTable<SingletonKey, PhaseProgress> table;
    private final RefreshHeartbeat heartbeat;
    private PhaseProgress progress;
    private boolean replicaCurrent;

    /** {@code handlers} must cover every phase of one processor. */
    public PhaseRunner(TaskContext task, ProcessorId owner, Map<RefreshPhase, PhaseHandler> handlers) {
        this.task = task;
        this.handlers = handlers;
        phases = Stream.of(RefreshPhase.values())
                .filter(phase -> phase.getOwner() == owner)
                .toList();
        if (!handlers.keySet().equals(Set.copyOf(phases))) {
            throw new IllegalArgumentException(
                    "%s owns the phases %s, but has handlers for %s".formatted(owner, phases, handlers.keySet()));
        }
        heartbeat = new RefreshHeartbeat(task);
        table = task.tables().open(Tables.PHASE_PROGRESS);
        progress = table.getOrDefault(SingletonKey.KEY, PhaseProgress.INITIAL);
    }

    public void start(ControlMessage.StartRefresh message) {
        saveProgress(new PhaseProgress(
                message.round(), progress.round(), message.backfill(), getPhaseCode(0), PhaseProgress.START));
        task.scheduler().scheduleWork();
    }

    public boolean isRunning() {
        return progress.phaseCode() != PhaseProgress.NO_PHASE;
    }

    /**
     * False while this process's replica lacks rows that the task's committed results already depend on, as after a
     * move or a restart. Live work must wait for it, or it would overwrite those results from older rows.
     */
    public boolean isReplicaCurrent() {
        if (!replicaCurrent) {
            int startedCount = findCurrentIndex() + (progress.cursor() == PhaseProgress.START ? 0 : 1);
            replicaCurrent = IntStream.range(0, phases.size())
                    .allMatch(index -> hasPrerequisites(
                            phases.get(index), index < startedCount ? progress.round() : progress.previousRound()));
        }
        return replicaCurrent;
    }

    /** Runs one slice if a phase can run, and schedules the processor's next work while a phase remains. */
    public void runSlice() {
        if (!isRunning()) {
            return;
        }
        int index = findCurrentIndex();
        PhaseHandler handler = requireNonNull(handlers.get(phases.get(index)));
        if (!hasPrerequisites(phases.get(index), progress.round()) || !handler.isReady(progress)) {
            task.scheduler().scheduleWork(SchedulingPolicy.RECHECK_MILLIS);
            return;
        }
        OptionalLong cursor = handler.runSlice(progress, task.scheduler().startRefreshSlice(progress.backfill()));
        heartbeat.recordWork();
        if (cursor.isPresent()) {
            saveProgress(progress.withPosition(progress.phaseCode(), cursor.getAsLong()));
        } else {
            completePhase(index);
        }
        task.scheduler().scheduleWork();
    }

    private void completePhase(int index) {
        RefreshPhase phase = phases.get(index);
        if (phase.getOutput() == Topic.SHARED) {
            task.tables().sendWatermark(phase.getWatermark(), progress.round());
        } else {
            task.tables().storeWatermark(phase.getWatermark(), progress.round());
        }
        saveProgress(progress.withPosition(getPhaseCode(index + 1), PhaseProgress.START));
        if (!isRunning()) {
            task.output()
                    .sendToCoordinator(new ControlMessage.TaskCompleted(
                            task.name(), progress.round(), RefreshStatus.State.RANKING));
        }
    }

    private boolean hasPrerequisites(RefreshPhase phase, long round) {
        return phase.getPrerequisites().stream()
                .allMatch(watermark -> task.views().hasReached(watermark, round));
    }

    /** The index of the running phase; the number of phases if none runs. */
    private int findCurrentIndex() {
        return IntStream.range(0, phases.size())
                .filter(index -> getPhaseCode(index) == progress.phaseCode())
                .findFirst()
                .orElse(phases.size());
    }

    private int getPhaseCode(int index) {
        return index < phases.size() ? phases.get(index).getWatermark().code() : PhaseProgress.NO_PHASE;
    }

    private void saveProgress(PhaseProgress next) {
        if (!next.equals(progress)) {
            progress = next;
            table.put(SingletonKey.KEY, next);
        }
    }
}
