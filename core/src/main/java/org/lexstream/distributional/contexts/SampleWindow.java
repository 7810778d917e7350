package org.lexstream.distributional.contexts;

import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * Encodes the tokens around one occurrence, from which the classifier's features are computed later. All values are
 * varint indexes in the {@link Vocabulary}.
 *
 * <pre>
 * window = slot{6} lemma*      offsets -3, -2, -1, +1, +2, +3; then the sentence's other content words
 * slot   = 0 | lemma+1 tag     0 for an offset outside the sentence
 * </pre>
 */
public final class SampleWindow {
    /** The number of slots on each side of the occurrence. */
    public static final int RADIUS = 3;
    /** Bounds the size of a sample, in tokens on each side. Real sentences are shorter. */
    private static final int MAX_SURROUNDING_DISTANCE = 200;

    private SampleWindow() {}

    /** Consumes {@code window}, and appends it to {@code out} with its indexes translated by {@code mapping}. */
    public static void translate(ByteSource window, SymbolMapping mapping, ByteSink out) {
        for (int slot = 0; slot < 2 * RADIUS; slot++) {
            int lemma = window.readIndex() - 1;
            if (lemma < 0) {
                out.writeByte(0);
            } else {
                out.writeIndex(mapping.mapLemma(lemma) + 1).writeVarint(mapping.mapLabel(window.readVarint()));
            }
        }
        while (window.hasRemaining()) {
            out.writeIndex(mapping.mapLemma(window.readIndex()));
        }
    }

    /** Appends the window of {@code span} to {@code out}. */
    public static void write(TokenBuffer tokens, long span, boolean includesSurroundingWords, ByteSink out) {
        int start = Span.getStart(span);
        int end = Span.getEnd(span);
        int windowStart = Math.max(tokens.getSentenceStart(Span.getSentence(span)), start - MAX_SURROUNDING_DISTANCE);
        int windowEnd = Math.min(tokens.getSentenceEnd(Span.getSentence(span)), end + MAX_SURROUNDING_DISTANCE);
        for (int offset = -RADIUS; offset < RADIUS; offset++) {
            int token = offset < 0 ? start + offset : end + offset;
            if (token < windowStart || token >= windowEnd) {
                out.writeByte(0);
            } else {
                out.writeIndex(tokens.lemmas[token] + 1).writeVarint(tokens.tags[token]);
            }
        }
        if (includesSurroundingWords) {
            for (int token = windowStart; token < windowEnd; token++) {
                if (tokens.isContent(token) && (token < start || token >= end)) {
                    out.writeIndex(tokens.lemmas[token]);
                }
            }
        }
    }
}
