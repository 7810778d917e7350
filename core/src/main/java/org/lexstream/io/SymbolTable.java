package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Assigns consecutive ids from 0 to byte strings, in order of first insertion. Looking up an existing symbol does not
 * allocate. Not thread-safe.
 */
public final class SymbolTable {
    private final ByteSink pool = new ByteSink();
    private int[] poolOffsets = new int[65];
    private long[] hashes = new long[64];
    /** Linear probing over pairs (hash, id + 1), so that a probe reads one cache line. 0 as id + 1 marks a free slot. */
    private long[] table = new long[256];

    private int size;

    /** Returns the id of the bytes in {@code [start, end)}. A new symbol gets the previous {@link #size} as its id. */
    public int intern(byte[] bytes, int start, int end) {
        return intern(Hashes.of(bytes, start, end - start), bytes, start, end);
    }

    private int intern(long hash, byte[] bytes, int start, int end) {
        // The bytes are not compared: word ids derive from this 64-bit hash, so a collision merges words in any case.
        int slot = findSlot(hash);
        return table[slot + 1] > 0 ? (int) table[slot + 1] - 1 : addSymbol(hash, bytes, start, end);
    }

    /** Returns the id of the symbol whose {@link #getHash hash} is {@code hash}, or -1. */
    public int find(long hash) {
        return (int) table[findSlot(hash) + 1] - 1;
    }

    /** Returns the id in this table of the symbol {@code symbol} of {@code source}. */
    public int internFrom(SymbolTable source, int symbol) {
        return intern(
                source.hashes[symbol], source.pool.array(), source.poolOffsets[symbol], source.poolOffsets[symbol + 1]);
    }

    private int findSlot(long hash) {
        int slot = (int) hash & (table.length - 2);
        while (table[slot] != hash && table[slot + 1] != 0) {
            slot = (slot + 2) & (table.length - 2);
        }
        return slot;
    }

    private void insertSlot(int symbol) {
        int slot = findSlot(hashes[symbol]);
        table[slot] = hashes[symbol];
        table[slot + 1] = symbol + 1L;
    }

    private int addSymbol(long hash, byte[] bytes, int start, int end) {
        ensureCapacity(size + 1);
        int symbol = size++;
        pool.writeBytes(bytes, start, end - start);
        hashes[symbol] = hash;
        poolOffsets[symbol + 1] = pool.size();
        insertSlot(symbol);
        return symbol;
    }

    public int intern(ByteSource bytes) {
        return intern(bytes.array(), bytes.position(), bytes.position() + bytes.remaining());
    }

    public int intern(String text) {
        return intern(new ByteSource(text.getBytes(UTF_8)));
    }

    public ByteSource getBytes(int symbol) {
        return new ByteSource(pool.array(), poolOffsets[symbol], poolOffsets[symbol + 1]);
    }

    public String getText(int symbol) {
        return getBytes(symbol).decodeRemaining();
    }

    /** Returns the content hash of {@code symbol}, which unlike the id is independent of insertion order. */
    public long getHash(int symbol) {
        return hashes[symbol];
    }

    public int size() {
        return size;
    }

    /** Allocates capacity for a total of {@code symbolCount} symbols. */
    public void ensureCapacity(int symbolCount) {
        if (symbolCount > hashes.length) {
            resize(2 * Integer.highestOneBit(symbolCount - 1));
        }
    }

    private void resize(int capacity) {
        hashes = Arrays.copyOf(hashes, capacity);
        poolOffsets = Arrays.copyOf(poolOffsets, capacity + 1);
        table = new long[4 * capacity];
        for (int symbol = 0; symbol < size; symbol++) {
            insertSlot(symbol);
        }
    }
}
