package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What the coordinator publishes about full refreshes. A request is identified by its offset on the control topic.
 *
 * @param round the number of the running or the last round, which may only count input
 * @param exact whether the last completed refresh covers all input and settings that the coordinator knows of
 * @param backfill whether a bulk load has arrived since lists were last ranked
 * @param countedRound the last round whose input is counted
 * @param countedRequest the last request that {@code countedRound} covers, or -1
 * @param publishedRound the last round that ran its phases; a round with no new input skips them
 * @param completedRequest the last request that a completed round covers, or -1
 * @param completedChanges the tokens and records ever added or removed, as of the last completed round
 * @param completedTokens the token count of the active documents at the last completed round
 * @param completedAtMillis when that round ended, or 0
 * @param refreshCount the number of rounds that ran their phases
 * @param newestDay the latest document date in days since 1970, or {@link #NO_DAY}
 * @param trendChanges the {@code completedChanges} of the last search for trends
 * @param rejectedCount the records and sentences ever rejected
 * @param pendingChanges the tokens and records added or removed since the last completed round
 * @param dueMillis when the next refresh starts if no more input arrives; 0 if none is scheduled
 * @param settingsDigest the digest of the manifest that the last completed round used
 */
public record RefreshStatus(
        @JsonProperty("round") long round,
        @JsonProperty("state") State state,
        @JsonProperty("exact") boolean exact,
        @JsonProperty("backfill") boolean backfill,
        @JsonProperty("countedRound") long countedRound,
        @JsonProperty("countedRequest") long countedRequest,
        @JsonProperty("publishedRound") long publishedRound,
        @JsonProperty("completedRequest") long completedRequest,
        @JsonProperty("completedChanges") long completedChanges,
        @JsonProperty("completedTokens") long completedTokens,
        @JsonProperty("completedAt") long completedAtMillis,
        @JsonProperty("refreshes") long refreshCount,
        @JsonProperty("newestDay") long newestDay,
        @JsonProperty("trendChanges") long trendChanges,
        @JsonProperty("rejected") long rejectedCount,
        @JsonProperty("pendingChanges") long pendingChanges,
        @JsonProperty("dueAt") long dueMillis,
        @JsonProperty("settings") long settingsDigest) {
    /** Stands for a missing date. It precedes every real one. */
    public static final long NO_DAY = Integer.MIN_VALUE;

    /** The status of a lexicon whose coordinator has published nothing yet. */
    public static final RefreshStatus INITIAL =
            new RefreshStatus(0, State.IDLE, true, true, 0, -1, 0, -1, 0, 0, 0, 0, NO_DAY, 0, 0, 0, 0, 0);

    /** The state of the coordinator. */
    public enum State {
        @JsonProperty("idle")
        IDLE,
        /** Barriers are propagating from the input topics to the word tasks. */
        @JsonProperty("counting")
        COUNTING,
        /** The input is counted, and the {@link RefreshPhase}s run. */
        @JsonProperty("ranking")
        RANKING
    }
}
