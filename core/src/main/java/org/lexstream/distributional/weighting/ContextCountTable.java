package org.lexstream.distributional.weighting;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Sums counts by non-zero hashed key, with linear probing. A key and its count are adjacent, so that an access reads one
 * cache line, and the slots can be written to a file and probed there. Not thread-safe.
 */
final class ContextCountTable {
    /** The highest bits of a key select its shard, so they do not select its slot. */
    static final int SHARD_BITS = 6;

    static final int SHARD_COUNT = 1 << SHARD_BITS;
    static final int SLOT_BYTES = 2 * Long.BYTES;

    private static final double MAX_LOAD_FACTOR = 0.7;

    /** Receives a key and its count. */
    interface EntryVisitor {
        void visit(long key, long count);
    }

    private final long[] slots;
    private final int slotCount;
    private final int capacity;
    private int size;

    /** Keeps the JIT compiler from eliminating the loads in {@link #addAll}. */
    @SuppressWarnings("UnusedVariable")
    private long prefetchChecksum;

    /** Creates a table for up to {@code capacity} keys. */
    ContextCountTable(int capacity) {
        this.capacity = capacity;
        slotCount = (int) (capacity / MAX_LOAD_FACTOR) + 1;
        slots = new long[2 * slotCount];
    }

    /** Returns the capacity of a table of {@code byteCount} bytes. */
    static int computeCapacity(long byteCount) {
        return (int) (Math.min(byteCount, Integer.MAX_VALUE) * MAX_LOAD_FACTOR / SLOT_BYTES);
    }

    static int getShard(long key) {
        return (int) (key >>> (Long.SIZE - SHARD_BITS));
    }

    static int getFirstSlot(long key, int slotCount) {
        return (int) Math.unsignedMultiplyHigh(key << SHARD_BITS, slotCount);
    }

    /** Adds {@code count} to {@code key}. The size of the table must be below its capacity. */
    void add(long key, long count) {
        int slot = getFirstSlot(key, slotCount);
        while (slots[2 * slot] != key && slots[2 * slot] != 0) {
            slot = slot + 1 == slotCount ? 0 : slot + 1;
        }
        size += slots[2 * slot] == 0 ? 1 : 0;
        slots[2 * slot] = key;
        slots[2 * slot + 1] += count;
    }

    /**
     * Adds the first {@code length} pairs of {@code keys} and {@code counts}, for which the table must have room. Their slots
     * are loaded first, in a loop whose cache misses overlap because nothing branches on the result.
     */
    void addAll(long[] keys, long[] counts, int length) {
        long checksum = 0;
        for (int i = 0; i < length; i++) {
            checksum += slots[2 * getFirstSlot(keys[i], slotCount)];
        }
        prefetchChecksum += checksum;
        for (int i = 0; i < length; i++) {
            add(keys[i], counts[i]);
        }
    }

    int size() {
        return size;
    }

    int getCapacity() {
        return capacity;
    }

    void forEach(EntryVisitor visitor) {
        for (int i = 0; i < slots.length; i += 2) {
            if (slots[i] != 0) {
                visitor.visit(slots[i], slots[i + 1]);
            }
        }
    }

    /** Returns a copy of the slots, in native byte order. */
    ByteBuffer copySlots() {
        ByteBuffer buffer = ByteBuffer.allocate(slotCount * SLOT_BYTES).order(ByteOrder.nativeOrder());
        buffer.asLongBuffer().put(slots);
        return buffer;
    }
}
