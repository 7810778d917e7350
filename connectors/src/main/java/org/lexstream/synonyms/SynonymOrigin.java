package org.lexstream.synonyms;

/** Why a synonym is in a rule, in decreasing order of trust. */
public enum SynonymOrigin {
    APPROVED,
    ALIAS,
    DICTIONARY,
    UNREVIEWED
}
