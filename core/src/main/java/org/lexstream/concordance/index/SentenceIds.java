package org.lexstream.concordance.index;

import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SlotClassifier;
import org.lexstream.text.TokenType;

/**
 * Computes the hash that the copies of a sentence share. It covers the forms and not their annotation, and all numbers,
 * parts of dates and links hash alike.
 */
final class SentenceIds {
    /** The id of a sentence without tokens. */
    static final long EMPTY = 0;

    private static final int SLOT_HASH = 0;

    private SentenceIds() {}

    /** Consumes {@code encodedType}. */
    static int hashType(ByteSource encodedType) {
        return SlotClassifier.isSlot(encodedType.duplicate())
                ? SLOT_HASH
                : (int) Hashes.of(TokenType.read(encodedType).form());
    }

    static long appendToken(long sentenceId, int typeHash) {
        return Hashes.mix(sentenceId, typeHash);
    }

    static long computeId(SentenceBlock block, int sentence) {
        long[] id = {EMPTY};
        block.visitTokens(sentence, (type, _, _, _) -> id[0] = appendToken(id[0], hashType(block.getType(type))));
        return id[0];
    }
}
