package org.lexstream.synonyms;

/**
 * A text that a query may also retrieve.
 *
 * @param weightPercent 100, except for an {@link SynonymOrigin#UNREVIEWED} neighbor
 */
public record Synonym(String text, SynonymOrigin origin, int weightPercent) {}
