package org.lexstream.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * The distinct symbols of one record, numbered in order of first use. It is written as {@code count section*}, so that
 * the reader needs no state of the writer. An instance is reused for many records.
 */
public final class LiteralTable {
    private final SymbolTable symbols;
    private final IntArrayList usedSymbols = new IntArrayList();

    /** For each symbol, its index in this table plus 1, or 0 if it is unused. */
    private int[] indexes = new int[0];

    public LiteralTable(SymbolTable symbols) {
        this.symbols = symbols;
    }

    /** Returns the index of {@code symbol} in this table, and adds the symbol at its first use. */
    public int internSymbol(int symbol) {
        if (symbol >= indexes.length) {
            indexes = IntArrays.grow(indexes, symbols.size());
        }
        if (indexes[symbol] == 0) {
            usedSymbols.add(symbol);
            indexes[symbol] = usedSymbols.size();
        }
        return indexes[symbol] - 1;
    }

    /** Returns a view of the symbols that were used since the last {@link #writeAndClear}. */
    public IntList getUsedSymbols() {
        return usedSymbols;
    }

    public void writeAndClear(ByteSink out) {
        out.writeVarint(usedSymbols.size());
        for (int i = 0; i < usedSymbols.size(); i++) {
            out.writeSection(symbols.getBytes(usedSymbols.getInt(i)));
            indexes[usedSymbols.getInt(i)] = 0;
        }
        usedSymbols.clear();
    }

    /** Consumes a written table, and returns the id in {@code target} of each of its symbols. */
    public static int[] read(ByteSource in, SymbolTable target) {
        int[] ids = new int[in.readVarint()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = target.intern(in.readSection());
        }
        return ids;
    }

    public static void skip(ByteSource in) {
        for (int count = in.readVarint(); count > 0; count--) {
            in.skip(in.readVarint());
        }
    }
}
