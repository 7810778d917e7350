package org.lexstream.aliases;

/** How two names are related. */
public enum AliasKind {
    ACRONYM,
    /** They differ in hyphens, spaces, periods or accents, or by a spelling rule of the language. */
    SPELLING,
    /** One is a part of the other. */
    SHORT_FORM,
    /** Another name for the same thing. */
    NAME,
    /** A maintainer approved the pair. */
    APPROVED
}
