package org.lexstream.topology.entries;

/** Why a word was ranked, which determines how large a difference must be to be published. */
enum PublishReason {
    /** Counts changed between full refreshes. Small differences are suppressed. */
    LIVE,
    /** A decision, a definition or the removal of a neighbor must become visible. Any difference is published. */
    CORRECTION,
    /** Any difference is published. */
    FULL_REFRESH,
    /** Like {@link #FULL_REFRESH}, but the resulting changes are flagged as backfill. */
    BACKFILL
}
