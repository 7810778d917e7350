package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.function.Supplier;
import org.lexstream.distributional.embeddings.SparseVector;

/**
 * The part of each context's vector that one word contributed in training. It makes all contexts of that word alike,
 * whatever their sense, so it is subtracted when the word's own occurrences are compared. Immutable.
 */
final class SelfInfluence {
    /** The influence of a word that was not used in training. */
    static final SelfInfluence NONE = new SelfInfluence(-1, -1);

    /** The multiple of the word's vector that the context of each row holds. */
    private final Int2DoubleOpenHashMap amountsByRow = new Int2DoubleOpenHashMap();

    private final int wideRow;
    private final int localRow;

    private SelfInfluence(int wideRow, int localRow) {
        this.wideRow = wideRow;
        this.localRow = localRow;
    }

    /** {@code contexts} returns {@link ProfileContexts#toVector} of the word, and is called only if it is needed. */
    static SelfInfluence of(long wordId, Supplier<SparseVector> contexts, ContextModel model) {
        int wideRow = model.findRow(ContextSlot.WIDE_TARGET, wordId);
        if (wideRow < 0) {
            return NONE;
        }
        SelfInfluence influence = new SelfInfluence(wideRow, model.findRow(ContextSlot.LOCAL_TARGET, wordId));
        SparseVector vector = contexts.get();
        influence.amountsByRow.ensureCapacity(2 * vector.keys().length);
        for (int index = 0; index < vector.keys().length; index++) {
            int row = model.findRow(vector.keys()[index]);
            if (row >= 0) {
                influence.amountsByRow.put(row, vector.values()[index] * model.getGain(row));
            }
        }
        return influence;
    }

    float getAmount(int row) {
        return (float) amountsByRow.get(row);
    }

    /** Returns the row of the word's own vector in the wide view. */
    int getWideRow() {
        return wideRow;
    }

    int getLocalRow() {
        return localRow;
    }
}
