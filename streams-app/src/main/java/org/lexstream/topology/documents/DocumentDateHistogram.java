package org.lexstream.topology.documents;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.DatedKey;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.topology.support.DatedKeyQueue;
import org.lexstream.topology.support.TaskTables;

/** The number of one task's documents that are dated on each day, from which the retention window is computed. */
final class DocumentDateHistogram {
    /** Bounds the size of a report. Earlier days are left out of it. */
    private static final int MAX_REPORTED_DAYS = 20_000;

    private final StateTable<Long, Long> table;
    private final StateTable<DatedKey, Long> partCounts;
    private final TreeMap<Long, Long> countsByDay = new TreeMap<>();
    private final LongSet dirtyDays = new LongOpenHashSet();

    DocumentDateHistogram(TaskTables tables) {
        table = tables.open(Tables.DOCUMENT_DATES);
        partCounts = tables.open(Tables.DATED_PART_COUNTS);
        table.forEach(countsByDay::put);
    }

    /** Adds or removes a record. All {@code id#part} records of a document that have one date count as one. */
    void add(String key, @Nullable StoredDocument document, int delta) {
        LocalDate date = document == null || document.withdrawn()
                ? null
                : document.provenance().date();
        if (date == null) {
            return;
        }
        long day = date.toEpochDay();
        if (!key.equals(Keys.document(key))) {
            DatedKey datedId = new DatedKey(day, Keys.document(key));
            long partCount = partCounts.getOrDefault(datedId, 0L) + delta;
            partCounts.put(datedId, partCount == 0 ? null : partCount);
            if (Math.min(partCount, partCount - delta) > 0) {
                return;
            }
        }
        if (countsByDay.merge(day, (long) delta, Long::sum) <= 0) {
            countsByDay.remove(day);
        }
        dirtyDays.add(day);
    }

    /** In days since 1970, or {@link RefreshStatus#NO_DAY}. */
    long findNewestDay(long nowMillis) {
        NavigableMap<Long, Long> counts = getPastCounts(nowMillis);
        return counts.isEmpty() ? RefreshStatus.NO_DAY : counts.lastKey();
    }

    ControlMessage.DocumentDates createReport(String taskName, long nowMillis) {
        Map<Long, Long> counts = getPastCounts(nowMillis).reversed().entrySet().stream()
                .limit(MAX_REPORTED_DAYS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new ControlMessage.DocumentDates(taskName, counts);
    }

    /** A date after tomorrow is a mistake, and is ignored. */
    private NavigableMap<Long, Long> getPastCounts(long nowMillis) {
        return countsByDay.headMap(DatedKeyQueue.toDay(nowMillis) + 1, true);
    }

    void flush() {
        dirtyDays.forEach(day -> table.put(day, countsByDay.get(day)));
        dirtyDays.clear();
    }
}
