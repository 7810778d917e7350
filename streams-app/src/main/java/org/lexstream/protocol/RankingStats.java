package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What one ranking task holds and has done.
 *
 * @param liveRetrainings the entries ranked between full refreshes, each with a new classifier
 * @param fullRetrainings the entries ranked during full refreshes
 * @param queued the entries that wait to be ranked
 */
public record RankingStats(
        @JsonProperty("entries") long entries,
        @JsonProperty("liveRetrainings") long liveRetrainings,
        @JsonProperty("fullRetrainings") long fullRetrainings,
        @JsonProperty("queued") long queued) {
    public static final RankingStats ZERO = new RankingStats(0, 0, 0, 0);
}
