package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Upos;

/**
 * An analyzer, with what the index needs of each of its token types. It is kept from one segment to the next, because
 * most types recur. Not thread-safe.
 */
final class TypeTraits {
    // The flags of a type, above those of SentenceQuality.
    static final int FLAG_INDEXED = 1 << SentenceQuality.TYPE_FLAG_BITS;
    static final int FLAG_INFLECTED = FLAG_INDEXED << 1;
    static final int FLAG_BITS = SentenceQuality.TYPE_FLAG_BITS + 2;

    final SentenceAnalyzer tokens;

    /** For each type, its key and then its traits; 0 until they are computed. */
    private long[] cache = new long[0];

    TypeTraits(SentenceAnalyzer tokens) {
        this.tokens = tokens;
    }

    /** Loads {@code block} into the analyzer, and returns whether that has renumbered the types. */
    boolean load(SentenceBlock block) {
        int generation = tokens.getTypeGeneration();
        tokens.load(block);
        boolean isRenumbered = tokens.getTypeGeneration() != generation;
        if (isRenumbered) {
            Arrays.fill(cache, 0);
        }
        cache = LongArrays.grow(cache, 2 * tokens.getTypeCount());
        return isRenumbered;
    }

    /** Returns {@link IndexKeys#ofToken}. */
    long getKey(int token) {
        return cache[findSlot(token)];
    }

    /** Returns {@link SentenceIds#hashType} in the high half, and the flags in the lowest {@link #FLAG_BITS}. */
    long getTraits(int token) {
        return cache[findSlot(token) + 1];
    }

    private int findSlot(int token) {
        int slot = 2 * tokens.getType(token);
        if (cache[slot] == 0) {
            cache[slot] = IndexKeys.ofToken(tokens, token);
            cache[slot + 1] = (long) SentenceIds.hashType(tokens.getEncodedType(token)) << Integer.SIZE
                    | (tokens.getUpos(token) != Upos.PUNCT || tokens.isHyphen(token) ? FLAG_INDEXED : 0)
                    | (tokens.isInflected(token) ? FLAG_INFLECTED : 0)
                    | SentenceQuality.computeTypeFlags(tokens, token);
        }
        return slot;
    }
}
