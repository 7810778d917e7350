package org.lexstream.topology.support;

import org.lexstream.io.StateTable;

/** One number in a task's store, cached on the heap. It starts at 0. Open each name once in a task. */
public final class StoredCounter {
    private final StateTable<String, Long> table;
    private final String name;
    private long value;

    StoredCounter(StateTable<String, Long> table, String name) {
        this.table = table;
        this.name = name;
        this.value = table.getOrDefault(name, 0L);
    }

    public long get() {
        return value;
    }

    /** Writes only if {@code newValue} differs. */
    public void set(long newValue) {
        if (newValue != value) {
            value = newValue;
            table.put(name, newValue);
        }
    }

    public void add(long delta) {
        set(value + delta);
    }
}
