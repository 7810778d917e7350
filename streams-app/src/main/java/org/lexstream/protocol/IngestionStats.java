package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;

/**
 * What one document task holds. {@code sentences} and {@code tokens} include repeats across documents.
 *
 * @param replaced the records that ever replaced a different one with the same key
 * @param changes the tokens ever added or removed
 */
public record IngestionStats(long documents, long sentences, long tokens, long replaced, long changes) {
    public static final IngestionStats ZERO = new IngestionStats(0, 0, 0, 0, 0);

    static final BinaryCodec<IngestionStats> CODEC = BinaryCodec.ofFields(
            (out, stats) -> out.writeVarint(stats.documents)
                    .writeVarint(stats.sentences)
                    .writeVarint(stats.tokens)
                    .writeVarint(stats.replaced)
                    .writeVarint(stats.changes),
            in -> new IngestionStats(
                    in.readVarlong(), in.readVarlong(), in.readVarlong(), in.readVarlong(), in.readVarlong()));

    public IngestionStats plus(IngestionStats other) {
        return new IngestionStats(
                documents + other.documents,
                sentences + other.sentences,
                tokens + other.tokens,
                replaced + other.replaced,
                changes + other.changes);
    }
}
