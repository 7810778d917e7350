package org.lexstream.concordance.index;

/**
 * The tokens from {@code start} to {@code end}, exclusive, in one sentence of a stored record. Unlike an {@link
 * Occurrence}, it may be kept after its query.
 *
 * @param sentenceId as in {@link Occurrence#getSentenceId}
 */
public record Citation(String recordKey, int sentenceIndex, long sentenceId, int start, int end) {}
