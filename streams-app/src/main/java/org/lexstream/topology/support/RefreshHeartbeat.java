package org.lexstream.topology.support;

import org.lexstream.io.StateTable;
import org.lexstream.protocol.Tables;

/** Tells every instance that a task is working on a full refresh, so that a long phase is not taken for a stall. */
public final class RefreshHeartbeat {
    private static final long INTERVAL_MILLIS = 1_000;

    private final TaskContext task;
    private final StateTable<String, Long> heartbeats;
    private long lastSentAtMillis;

    public RefreshHeartbeat(TaskContext task) {
        this.task = task;
        heartbeats = task.tables().open(Tables.REFRESH_HEARTBEATS);
    }

    /** Call it after each slice of work. */
    public void recordWork() {
        long nowMillis = task.scheduler().getCurrentMillis();
        if (nowMillis - lastSentAtMillis >= INTERVAL_MILLIS) {
            lastSentAtMillis = nowMillis;
            heartbeats.put(task.name(), nowMillis);
        }
    }
}
