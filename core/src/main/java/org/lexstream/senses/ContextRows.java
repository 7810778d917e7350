package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * Remembers the rows that a {@link ContextModel} has for the codes of a {@link TokenTable}. Frequent lemmas have low
 * codes, so these arrays stay in the CPU cache, which the model's hash table does not. Not thread-safe.
 */
final class ContextRows {
    /** Added to each stored row, so that 0 stands for an unknown one and 1 for a missing one. */
    private static final int BIAS = 2;

    private final TokenTable table;
    private final ContextModel model;

    /** By the ordinal of the slot, then by the index of the entry. */
    private final int[][] rows = new int[ContextSlot.LOCAL.size() + 1][0];

    ContextRows(TokenTable table, ContextModel model) {
        this.table = table;
        this.model = model;
    }

    /** Returns the row of the token {@code code} in {@code slot}, or -1. */
    int findRow(ContextSlot slot, int code) {
        int[] slotRows = rows[slot.ordinal()];
        int index = code >> 1;
        return index < slotRows.length && slotRows[index] > 0 ? slotRows[index] - BIAS : loadRow(slot, code);
    }

    private int loadRow(ContextSlot slot, int code) {
        int row = model.findRow(slot, table.getLemmaHash(code));
        rows[slot.ordinal()] = IntArrays.grow(rows[slot.ordinal()], (code >> 1) + 1);
        rows[slot.ordinal()][code >> 1] = row + BIAS;
        return row;
    }
}
