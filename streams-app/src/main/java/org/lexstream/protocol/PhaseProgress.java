package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Where one task is in its {@link RefreshPhase}s.
 *
 * @param previousRound the round that the task ran before {@code round}
 * @param phaseCode the watermark code of the running phase, or {@link #NO_PHASE} once all are complete
 * @param cursor where the phase resumes, or {@link #START}
 */
public record PhaseProgress(
        @JsonProperty("round") long round,
        @JsonProperty("previousRound") long previousRound,
        @JsonProperty("backfill") boolean backfill,
        @JsonProperty("phase") int phaseCode,
        @JsonProperty("cursor") long cursor) {
    public static final int NO_PHASE = -1;
    public static final long START = Long.MIN_VALUE;
    public static final PhaseProgress INITIAL = new PhaseProgress(0, 0, false, NO_PHASE, START);

    public PhaseProgress withPosition(int newPhaseCode, long newCursor) {
        return new PhaseProgress(round, previousRound, backfill, newPhaseCode, newCursor);
    }
}
