package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Maps context hashes to context indexes. A missing hash maps to -1. Not thread-safe. */
@SuppressWarnings("serial")
final class ContextInterner extends Long2IntOpenHashMap {
    /** Keeps the compiler from removing the loads of {@link #prefetch}. */
    @SuppressWarnings("unused")
    private long prefetchSum;

    ContextInterner() {
        defaultReturnValue(-1);
    }

    /** Loads the first table slot of each hash. The loop has no branch, so its cache misses overlap. */
    void prefetch(LongArrayList hashes) {
        long sum = 0;
        for (int i = 0; i < hashes.size(); i++) {
            int slot = (int) HashCommon.mix(hashes.getLong(i)) & mask;
            sum += key[slot] + value[slot];
        }
        prefetchSum = sum;
    }
}
