package org.lexstream.concordance.index;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last few results of a costly function, while the heap has room. Concurrent calls share one computation. */
final class SoftCache {
    private static final int MAX_ENTRIES = 32;

    private static final class Entry {
        private SoftReference<@Nullable Object> reference = new SoftReference<>(null);

        synchronized Object getValue(Supplier<?> supplier) {
            Object value = reference.get();
            if (value == null) {
                value = supplier.get();
                reference = new SoftReference<>(value);
            }
            return value;
        }
    }

    private final SequencedMap<Object, Entry> entries =
            new LinkedHashMap<>(MAX_ENTRIES, 0.75f, /* accessOrder= */ true);

    Object getOrCompute(Object key, Supplier<?> supplier) {
        return getEntry(key).getValue(supplier);
    }

    private synchronized Entry getEntry(Object key) {
        Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
        if (entries.size() > MAX_ENTRIES) {
            entries.pollFirstEntry();
        }
        return entry;
    }
}
