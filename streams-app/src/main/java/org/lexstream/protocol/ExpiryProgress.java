package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Where one document task is in the expiry that precedes a barrier. Days count from 1970.
 *
 * @param round the last barrier that reached the task
 * @param expiredDay documents dated up to this day are not kept
 * @param barrierPending whether the barrier still waits to be forwarded
 * @param sweptDay the day up to which all stored documents are already removed
 */
public record ExpiryProgress(
        @JsonProperty("round") long round,
        @JsonProperty("expiredDay") long expiredDay,
        @JsonProperty("barrierPending") boolean barrierPending,
        @JsonProperty("sweptDay") long sweptDay) {
    public static final ExpiryProgress INITIAL =
            new ExpiryProgress(0, RefreshStatus.NO_DAY, false, RefreshStatus.NO_DAY);
}
