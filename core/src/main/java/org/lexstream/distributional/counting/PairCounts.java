package org.lexstream.distributional.counting;

import java.util.Arrays;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * One word's signed counts by packed context. Entries are kept in dense arrays behind an open-addressing index, so that
 * clearing and iterating cost time in proportion to the number of entries, not to the capacity.
 */
public final class PairCounts implements ContextSink {
    /** The typical size of a written pair. */
    static final int EXPECTED_BYTES_PER_PAIR = 4;

    private static final long FIBONACCI_MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MIN_TABLE_BITS = 5;
    private static final int MAX_EXPECTED_SIZE = 1 << 14;

    private long[] contexts = new long[16];
    private long[] counts = new long[16];
    /** Holds an entry's index plus 1, or 0 for an empty slot. Only the first 2^tableBits slots are in use. */
    private int[] table = new int[1 << MIN_TABLE_BITS];

    private int tableBits = MIN_TABLE_BITS;
    private int size;

    @Override
    public void add(long context, long count) {
        int slot = computeSlot(context);
        while (table[slot] != 0) {
            int index = table[slot] - 1;
            if (contexts[index] == context) {
                counts[index] += count;
                return;
            }
            slot = getNextSlot(slot);
        }
        if (size == contexts.length) {
            contexts = Arrays.copyOf(contexts, 2 * size);
            counts = Arrays.copyOf(counts, 2 * size);
        }
        contexts[size] = context;
        counts[size] = count;
        size++;
        table[slot] = size;
        if (2 * size > 1 << tableBits) {
            rehash(tableBits + 2);
        }
    }

    /** Removes all entries, and sizes the table for {@code expectedSize} at a load factor below 1/2. */
    void clear(int expectedSize) {
        size = 0;
        int sizeBits = Integer.SIZE - Integer.numberOfLeadingZeros(Math.min(expectedSize, MAX_EXPECTED_SIZE));
        rehash(Math.max(MIN_TABLE_BITS, sizeBits + 1));
    }

    /** Returns the number of contexts, including those whose count is 0. */
    public int size() {
        return size;
    }

    public long getContext(int index) {
        return contexts[index];
    }

    public long getCount(int index) {
        return counts[index];
    }

    /** Writes each non-zero pair as {@code (2 * kind + hasCount) lemma count?}, where a count of 1 is omitted. */
    void write(SymbolMapping mapping, ByteSink out) {
        for (int i = 0; i < size; i++) {
            if (counts[i] != 0) {
                boolean hasCount = counts[i] != 1;
                out.writeVarint(2L * mapping.mapLabel(Vocabulary.getKind(contexts[i])) + (hasCount ? 1 : 0));
                out.writeIndex(mapping.mapLemma(Vocabulary.getLemma(contexts[i])));
                if (hasCount) {
                    out.writeZigZag(counts[i]);
                }
            }
        }
    }

    /** Passes the pairs that {@link #write} wrote to {@code sink}. */
    static void read(ByteSource in, SymbolMapping mapping, ContextSink sink) {
        while (in.hasRemaining()) {
            int header = in.readVarint();
            long context = Vocabulary.packContext(mapping.mapLabel(header >>> 1), mapping.mapLemma(in.readIndex()));
            boolean hasCount = (header & 1) != 0;
            sink.add(context, hasCount ? in.readZigZag() : 1);
        }
    }

    private int computeSlot(long context) {
        return (int) (context * FIBONACCI_MULTIPLIER >>> (Long.SIZE - tableBits));
    }

    private int getNextSlot(int slot) {
        return (slot + 1) & ((1 << tableBits) - 1);
    }

    private void rehash(int newTableBits) {
        tableBits = newTableBits;
        int capacity = 1 << tableBits;
        if (table.length < capacity) {
            table = new int[capacity];
        } else {
            Arrays.fill(table, 0, capacity, 0);
        }
        for (int index = 0; index < size; index++) {
            int slot = computeSlot(contexts[index]);
            while (table[slot] != 0) {
                slot = getNextSlot(slot);
            }
            table[slot] = index + 1;
        }
    }
}
