package org.lexstream.conceptual.antonymy;

/** The semantic relation between an entry and one of its neighbors. */
public enum RelationLabel {
    RELATED,
    /** A dictionary synonym, but of a proper noun, or only in a sense that is rare or offensive for either word. */
    SYNONYM,
    /** A dictionary synonym in a common, inoffensive sense of both words; safe for query expansion. */
    SAFE_SYNONYM,
    ANTONYM
}
