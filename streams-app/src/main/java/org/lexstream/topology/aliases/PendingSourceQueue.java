package org.lexstream.topology.aliases;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.LinkSource;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskTables;

/** The sources whose links are out of date, in order of arrival. Only those that wait across a commit are stored. */
final class PendingSourceQueue {
    /** Bounds the heap. Further sources are left to the next full refresh. */
    private static final int MAX_SOURCES = 50_000;

    private final StateTable<LinkSource, Boolean> table;
    private final SequencedSet<LinkSource> sources = new LinkedHashSet<>();
    private final Set<LinkSource> unsavedSources = new HashSet<>();

    PendingSourceQueue(TaskTables tables) {
        table = tables.open(Tables.PENDING_LINK_SOURCES);
        table.forEach((source, _) -> sources.add(source));
    }

    boolean isEmpty() {
        return sources.isEmpty();
    }

    void add(LinkSource source) {
        if (sources.size() < MAX_SOURCES && sources.add(source)) {
            unsavedSources.add(source);
        }
    }

    LinkSource remove() {
        LinkSource source = sources.removeFirst();
        if (!unsavedSources.remove(source)) {
            table.delete(source);
        }
        return source;
    }

    void clear() {
        while (!isEmpty()) {
            remove();
        }
    }

    void save() {
        unsavedSources.forEach(source -> table.put(source, true));
        unsavedSources.clear();
    }
}
