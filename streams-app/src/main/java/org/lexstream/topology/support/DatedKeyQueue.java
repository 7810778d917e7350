package org.lexstream.topology.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.DatedKey;

/** A stored set of record keys, each of which becomes due on a day. */
public final class DatedKeyQueue {
    /**
     * How long the key of a withdrawn record is kept. During that time an older version that is read from another partition
     * cannot restore the record, and a repeated withdrawal recognizes it.
     */
    public static final int WITHDRAWN_KEY_DAYS = 7;

    private static final int MAX_KEYS_PER_CALL = 500;

    private final StateTable<DatedKey, Boolean> table;

    /** Where an incomplete {@link #removeDue} resumes, so that it does not iterate over the rows it has deleted. */
    private @Nullable DatedKey cursor;

    public DatedKeyQueue(StateTable<DatedKey, Boolean> table) {
        this.table = table;
    }

    public static long toDay(long epochMillis) {
        return TimeUnit.MILLISECONDS.toDays(epochMillis);
    }

    public void add(long day, String key) {
        table.put(new DatedKey(day, key), true);
    }

    /** Removes some of the keys that are due up to {@code lastDay}, and visits them. Returns whether none remains. */
    public boolean removeDue(long lastDay, Consumer<DatedKey> visitor) {
        List<DatedKey> dueKeys = new ArrayList<>();
        table.scan(
                KeyPrefix.all(),
                cursor,
                (key, _) -> key.day() <= lastDay && dueKeys.add(key) && dueKeys.size() < MAX_KEYS_PER_CALL);
        dueKeys.forEach(table::delete);
        dueKeys.forEach(visitor);
        cursor = dueKeys.size() == MAX_KEYS_PER_CALL ? dueKeys.getLast() : null;
        return cursor == null;
    }
}
