package org.lexstream.topology.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.lexstream.protocol.ControlMessage.InputProgress;
import org.lexstream.protocol.ControlMessage.TaskCompleted;
import org.lexstream.protocol.CoordinatorState;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.RefreshStatus.State;

class RefreshStateMachineTest {
    private static final long NOW = 1_000_000;
    private static final long DAY = 18_000;

    private RefreshStateMachine machine = new RefreshStateMachine(2, () -> RefreshStatus.NO_DAY);
    private CoordinatorState state = CoordinatorState.INITIAL;

    private static InputProgress createReport(long changes, long nowMillis) {
        return new InputProgress("documents-0", changes, changes, DAY, nowMillis);
    }

    private void reportChanges(long changes) {
        state = machine.onInputProgress(state, createReport(changes, NOW), false, NOW);
    }

    private void completeTask(String task) {
        state = machine.onTaskCompleted(
                state, new TaskCompleted(task, state.run().round(), state.run().state()), NOW);
    }

    private void completeAllTasks() {
        state.run().awaitedTasks().forEach(this::completeTask);
    }

    private void runRefresh() {
        state = machine.startRefresh(state);
        while (state.run().state() != State.IDLE) {
            completeAllTasks();
        }
    }

    private RefreshStatus getStatus() {
        return state.toStatus(0, 0, 0);
    }

    @Test
    void refreshCountsThenRanksThenIsExact() {
        reportChanges(100);
        state = machine.startRefresh(machine.onRefreshRequest(state, 7));
        assertThat(state.run().awaitedTasks())
                .containsExactly("documents-0", "documents-1", "counts-0", "counts-1", "references-0");
        completeAllTasks();
        assertThat(getStatus().state()).isEqualTo(State.RANKING);
        assertThat(getStatus().countedRequest()).isEqualTo(7);
        assertThat(getStatus().completedRequest()).isEqualTo(-1);
        completeAllTasks();
        assertThat(getStatus().exact()).isTrue();
        assertThat(getStatus().completedRequest()).isEqualTo(7);
        assertThat(getStatus().publishedRound()).isEqualTo(1);
    }

    @Test
    void refreshWithoutChangesSkipsThePhases() {
        reportChanges(100);
        runRefresh();
        state = machine.startRefresh(state);
        completeAllTasks();
        assertThat(getStatus().state()).isEqualTo(State.IDLE);
        assertThat(getStatus().refreshCount()).isEqualTo(1);
    }

    @Test
    void countRequestRanksNothingAndLeavesTheChangesPending() {
        reportChanges(100);
        runRefresh();
        reportChanges(120);
        state = machine.startCount(machine.onCountRequest(state, 9));
        reportChanges(130);
        completeAllTasks();

        assertThat(getStatus().state()).isEqualTo(State.IDLE);
        assertThat(getStatus().countedRequest()).isEqualTo(9);
        assertThat(getStatus().refreshCount()).isEqualTo(1);
        assertThat(getStatus().completedTokens()).isEqualTo(100);
        assertThat(getStatus().exact()).isFalse();

        runRefresh();
        assertThat(getStatus().completedChanges()).isEqualTo(130);
        assertThat(getStatus().refreshCount()).isEqualTo(2);
    }

    @Test
    void onlyInputBeforeTheBarrierIsCovered() {
        state = machine.startRefresh(state);
        reportChanges(100);
        completeTask("documents-0");
        reportChanges(130);
        completeAllTasks();
        completeAllTasks();
        assertThat(getStatus().completedChanges()).isEqualTo(100);
        assertThat(getStatus().exact()).isFalse();
    }

    @Test
    void completionOfAnotherRoundOrStateIsIgnored() {
        state = machine.startRefresh(state);
        assertThat(machine.onTaskCompleted(state, new TaskCompleted("counts-0", 0, State.COUNTING), NOW))
                .isEqualTo(state);
        assertThat(machine.onTaskCompleted(state, new TaskCompleted("counts-0", 1, State.RANKING), NOW))
                .isEqualTo(state);
    }

    @Test
    void retentionWindowMovesInASecondRound() {
        machine = new RefreshStateMachine(2, () -> DAY - 30);
        reportChanges(100);
        state = machine.startRefresh(state);
        assertThat(state.run().expiredDay()).isEqualTo(RefreshStatus.NO_DAY);
        completeAllTasks();
        assertThat(state.run().round()).isEqualTo(2);
        assertThat(state.run().expiredDay()).isEqualTo(DAY - 30);
        completeAllTasks();
        assertThat(state.run().state()).isEqualTo(State.RANKING);
    }
}
