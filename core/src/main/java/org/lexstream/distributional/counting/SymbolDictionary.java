package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.ChunkedLogStore;
import org.lexstream.io.LiteralTable;
import org.lexstream.io.SymbolTable;

/**
 * Gives short codes to a bounded number of one task's frequent symbols. A code below {@code capacity} refers to the
 * dictionary, and a higher one to the {@link LiteralTable} of the delta that contains it. Which symbols have a code
 * depends on the order of arrival, and affects only the size of the stored rows.
 *
 * <p>It is stored as one log of {@code code section(symbol)}. Not thread-safe.
 */
final class SymbolDictionary {
    /** A symbol gets a code once this many deltas have contained it as a literal. */
    private static final int MIN_LITERAL_USES = 12;

    private static final int MAX_SYMBOL_BYTES = 64;
    private static final int FREE_CODE = -1;

    private final ChunkedLogStore logs;
    private final int log;
    private final int capacity;
    private final SymbolTable symbols;
    private final LiteralTable literals;
    private final IntArrayList symbolsByCode = new IntArrayList();
    private final ByteSink unsavedRecords = new ByteSink();

    /** For each symbol, its code plus 1, or else the negated number of deltas that had it as a literal. */
    private int[] states = new int[0];

    private int size;
    private int lowestFreeCode;

    /** Reads log number {@code log}, and adds its symbols to {@code symbols}. It writes nothing. */
    SymbolDictionary(ChunkedLogStore logs, int log, int capacity, SymbolTable symbols) {
        this.logs = logs;
        this.log = log;
        this.capacity = capacity;
        this.symbols = symbols;
        literals = new LiteralTable(symbols);
        ByteSource in = new ByteSource(logs.read(log));
        while (in.hasRemaining()) {
            assignCode(in.readVarint(), symbols.intern(in.readSection()));
        }
    }

    private void assignCode(int code, int symbol) {
        while (symbolsByCode.size() <= code) {
            symbolsByCode.add(FREE_CODE);
        }
        symbolsByCode.set(code, symbol);
        states = IntArrays.grow(states, symbols.size());
        states[symbol] = code + 1;
        size++;
    }

    int encodeSymbol(int symbol) {
        return symbol < states.length && states[symbol] > 0
                ? states[symbol] - 1
                : capacity + literals.internSymbol(symbol);
    }

    /** Returns the symbol of {@code code}, in a delta whose literals have the ids {@code literalSymbols}. */
    int decodeSymbol(int code, int[] literalSymbols) {
        return code < capacity ? symbolsByCode.getInt(code) : literalSymbols[code - capacity];
    }

    /** Ends a delta: writes its literals, and gives a code to each that has become frequent. */
    void writeLiterals(ByteSink out) {
        states = IntArrays.grow(states, symbols.size());
        IntList usedSymbols = literals.getUsedSymbols();
        for (int i = 0; i < usedSymbols.size() && size < capacity; i++) {
            int symbol = usedSymbols.getInt(i);
            if (--states[symbol] == -MIN_LITERAL_USES
                    && symbols.getBytes(symbol).remaining() <= MAX_SYMBOL_BYTES) {
                addSymbol(symbol);
            }
        }
        literals.writeAndClear(out);
    }

    private void addSymbol(int symbol) {
        while (lowestFreeCode < symbolsByCode.size() && symbolsByCode.getInt(lowestFreeCode) != FREE_CODE) {
            lowestFreeCode++;
        }
        assignCode(lowestFreeCode, symbol);
        unsavedRecords.writeVarint(lowestFreeCode).writeSection(symbols.getBytes(symbol));
    }

    /** Returns the number of symbols on the heap that have no code. */
    int getLiteralCount() {
        return symbols.size() - size;
    }

    /** Writes the codes that were assigned since the last call. */
    void save() {
        if (unsavedRecords.size() > 0) {
            logs.append(log, unsavedRecords);
            unsavedRecords.clear();
        }
    }

    /** Rewrites the saved log with only {@code usedCodes}. This instance must not be used afterwards. */
    void retainCodes(BitSet usedCodes) {
        ByteSink out = new ByteSink();
        usedCodes.stream()
                .takeWhile(code -> code < capacity)
                .forEach(code -> out.writeVarint(code).writeSection(symbols.getBytes(symbolsByCode.getInt(code))));
        logs.replace(log, out);
    }
}
