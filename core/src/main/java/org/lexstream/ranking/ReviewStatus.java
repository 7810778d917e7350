package org.lexstream.ranking;

/** A maintainer's decision about a neighbor that remains in the list. */
public enum ReviewStatus {
    NONE,
    APPROVED,
    PINNED
}
