package org.lexstream.topology.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.config.Settings;
import org.lexstream.protocol.ControlMessage.InputProgress;
import org.lexstream.protocol.ControlMessage.TaskCompleted;
import org.lexstream.protocol.CoordinatorState;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.testing.TopologyTestHarness;

class RefreshTriggerTest {
    private static final long START = 1_000_000_000;
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final RefreshStateMachine machine = new RefreshStateMachine(1, () -> RefreshStatus.NO_DAY);
    private RefreshTrigger trigger = new RefreshTrigger(0);
    private CoordinatorState state = CoordinatorState.INITIAL;
    private long tokens;

    private void addTokens(long count, long nowMillis) {
        tokens += count;
        InputProgress progress = new InputProgress("documents-0", tokens, tokens, RefreshStatus.NO_DAY, nowMillis);
        state = machine.onInputProgress(state, progress, trigger.recordProgress(state, progress, nowMillis), nowMillis);
    }

    private void createLexicon(long tokenCount) {
        addTokens(tokenCount, 0);
        state = machine.startRefresh(state);
        completeRound();
    }

    private void completeRound() {
        while (state.run().state() != RefreshStatus.State.IDLE) {
            state = machine.onTaskCompleted(
                    state,
                    new TaskCompleted(
                            state.run().awaitedTasks().getFirst(),
                            state.run().round(),
                            state.run().state()),
                    0);
        }
    }

    /** The delay after {@code START}, as computed at {@code nowMillis}. */
    private long computeDelay(long nowMillis, String... settings) {
        return trigger.computeDueMillis(state, TopologyTestHarness.parseSettings(settings), nowMillis) - START;
    }

    @Test
    void countRequestDoesNotMoveTheNextRefresh() {
        createLexicon(25_000_000);
        addTokens(10_000, START);
        state = machine.startCount(machine.onCountRequest(state, 5));
        addTokens(10_000, START + HOUR);
        completeRound();

        assertThat(computeDelay(START + 2 * HOUR)).isEqualTo(12 * HOUR);
    }

    @Test
    void exactLexiconIsNeverRefreshed() {
        createLexicon(25_000_000);
        assertThat(trigger.computeDueMillis(state, new Settings(Map.of()), START))
                .isEqualTo(RefreshTrigger.NEVER);
    }

    @ParameterizedTest
    @CsvSource({"200000, 30000", "2000000, 3600000", "25000000, 43200000", "1000000000, 43200000"})
    void delayOfASmallChangeGrowsWithTheCorpusUpToTwelveHours(long corpusTokens, long expectedMillis) {
        createLexicon(corpusTokens);
        addTokens(10_000, START);
        assertThat(computeDelay(START)).isEqualTo(expectedMillis);
    }

    @Test
    void laterPollsAndRestartsDoNotPostponeTheRefresh() {
        createLexicon(25_000_000);
        addTokens(10_000, START);
        addTokens(10_000, START + HOUR);
        trigger = new RefreshTrigger(START + 2 * HOUR);
        assertThat(computeDelay(START + 2 * HOUR)).isEqualTo(12 * HOUR);
    }

    @Test
    void explicitQuietTimeIsHonored() {
        createLexicon(25_000_000);
        addTokens(10_000, START);
        assertThat(computeDelay(START, "refresh.quiet=30s")).isEqualTo(30_000);
        assertThat(computeDelay(START, "refresh.quiet=48h")).isEqualTo(48 * HOUR);
    }

    @Test
    void largeChangeIsRefreshedOnceTheLoadHasEnded() {
        createLexicon(25_000_000);
        addTokens(3_000_000, START);
        assertThat(computeDelay(START + 1_000)).isEqualTo(HOUR / 4);
        assertThat(computeDelay(START + 5_000)).isEqualTo(3_000);
        trigger.setBulkLoadLease(START + 30_000);
        assertThat(computeDelay(START + 5_000)).isEqualTo(HOUR / 4);
    }

    @Test
    void burstIsRefreshedOnlyIfLiveWorkWouldCostMore() {
        createLexicon(25_000_000);
        addTokens(1_000_000, START);
        assertThat(computeDelay(START + 5_000)).isEqualTo(12 * HOUR);
        trigger.recordAdvice(state);
        assertThat(computeDelay(START + 5_000)).isEqualTo(3_000);
    }

    @Test
    void requestIsDueAtOnce() {
        createLexicon(25_000_000);
        state = machine.onRefreshRequest(state, 3);
        assertThat(trigger.computeDueMillis(state, new Settings(Map.of()), START))
                .isZero();
    }
}
