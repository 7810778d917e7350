package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.lexstream.protocol.ControlMessage.InputProgress;

/**
 * All that the coordinator stores about full refreshes. Other processes read {@link RefreshStatus} instead.
 *
 * @param countedRound the last round whose input is counted
 * @param countedRequest the last request that {@code countedRound} covers
 */
public record CoordinatorState(
        @JsonProperty("inputs") Inputs inputs,
        @JsonProperty("run") Run run,
        @JsonProperty("countedRound") long countedRound,
        @JsonProperty("countedRequest") long countedRequest,
        @JsonProperty("completed") Completed completed) {
    public static final CoordinatorState INITIAL = new CoordinatorState(
            new Inputs(Map.of(), 0, -1, -1, true, 0),
            new Run(0, RefreshStatus.State.IDLE, List.of(), Coverage.NONE, RefreshStatus.NO_DAY, false, false, false),
            0,
            -1,
            new Completed(Coverage.NONE, 0, 0, 0, 0));

    /**
     * The input and the settings that a refresh covers.
     *
     * @param changes the sum of {@link InputProgress#changes}
     * @param request the offset of the last request that it answers, or -1
     */
    public record Coverage(
            @JsonProperty("changes") long changes,
            @JsonProperty("settings") long settingsDigest,
            @JsonProperty("request") long request) {
        static final Coverage NONE = new Coverage(0, 0, -1);

        public boolean hasSameContent(Coverage other) {
            return changes == other.changes && settingsDigest == other.settingsDigest;
        }
    }

    /**
     * The latest progress reports, settings digest and refresh request.
     *
     * @param tasks the last report of each input task, by task name
     * @param request the offset of the last request to refresh or to count, or -1
     * @param refreshRequest the offset of the last request to refresh, or -1
     * @param backfill whether a bulk load has arrived since the last round that ran its phases
     * @param firstChangeMillis when the first change that no round covers was reported
     */
    public record Inputs(
            @JsonProperty("tasks") Map<String, InputProgress> tasks,
            @JsonProperty("settings") long settingsDigest,
            @JsonProperty("request") long request,
            @JsonProperty("refreshRequest") long refreshRequest,
            @JsonProperty("backfill") boolean backfill,
            @JsonProperty("firstChangeAt") long firstChangeMillis) {
        public Inputs withProgress(Map<String, InputProgress> newTasks, long newFirstChangeMillis) {
            return new Inputs(newTasks, settingsDigest, request, refreshRequest, backfill, newFirstChangeMillis);
        }

        public Inputs withSettingsDigest(long newDigest) {
            return new Inputs(tasks, newDigest, request, refreshRequest, backfill, firstChangeMillis);
        }

        public Inputs withRequests(long newRequest, long newRefreshRequest) {
            return new Inputs(tasks, settingsDigest, newRequest, newRefreshRequest, backfill, firstChangeMillis);
        }

        public Inputs withBackfill(boolean newBackfill) {
            return new Inputs(tasks, settingsDigest, request, refreshRequest, newBackfill, firstChangeMillis);
        }

        /** What a refresh that started now would cover. */
        public Coverage toCoverage() {
            return new Coverage(
                    tasks.values().stream().mapToLong(InputProgress::changes).sum(), settingsDigest, request);
        }

        public long sumTokens() {
            return tasks.values().stream().mapToLong(InputProgress::tokens).sum();
        }

        public long findNewestDay() {
            return tasks.values().stream()
                    .mapToLong(InputProgress::newestDay)
                    .max()
                    .orElse(RefreshStatus.NO_DAY);
        }
    }

    /**
     * The running or the last round.
     *
     * @param awaitedTasks the tasks that have not completed {@code state}
     * @param expiredDay the last document date that retention has expired
     * @param expiryPass whether this round repeats the barriers of the one before it, to expire documents
     * @param countOnly whether it ends after its barriers, and leaves the changes to a later round
     * @param backfill whether its phases run as a bulk job
     */
    public record Run(
            @JsonProperty("round") long round,
            @JsonProperty("state") RefreshStatus.State state,
            @JsonProperty("awaited") List<String> awaitedTasks,
            @JsonProperty("coverage") Coverage coverage,
            @JsonProperty("expiredDay") long expiredDay,
            @JsonProperty("expiryPass") boolean expiryPass,
            @JsonProperty("countOnly") boolean countOnly,
            @JsonProperty("backfill") boolean backfill) {}

    /**
     * The last completed round.
     *
     * @param tokens the token count of the active documents when it ended
     * @param publishedRound the last round that ran its phases
     * @param refreshCount how many rounds ran their phases
     */
    public record Completed(
            @JsonProperty("coverage") Coverage coverage,
            @JsonProperty("tokens") long tokens,
            @JsonProperty("at") long atMillis,
            @JsonProperty("publishedRound") long publishedRound,
            @JsonProperty("refreshes") long refreshCount) {}

    public CoordinatorState withInputs(Inputs newInputs) {
        return new CoordinatorState(newInputs, run, countedRound, countedRequest, completed);
    }

    public CoordinatorState withRun(Run newRun) {
        return new CoordinatorState(inputs, newRun, countedRound, countedRequest, completed);
    }

    public CoordinatorState withCompleted(Completed newCompleted) {
        return new CoordinatorState(inputs, run, countedRound, countedRequest, newCompleted);
    }

    public RefreshStatus toStatus(long trendChanges, long rejectedCount, long dueMillis) {
        boolean exact =
                run.state == RefreshStatus.State.IDLE && inputs.toCoverage().hasSameContent(completed.coverage);
        return new RefreshStatus(
                run.round,
                run.state,
                exact,
                inputs.backfill,
                countedRound,
                countedRequest,
                completed.publishedRound,
                completed.coverage.request,
                completed.coverage.changes,
                completed.tokens,
                completed.atMillis,
                completed.refreshCount,
                inputs.findNewestDay(),
                trendChanges,
                rejectedCount,
                inputs.toCoverage().changes() - completed.coverage.changes,
                dueMillis,
                completed.coverage.settingsDigest);
    }
}
