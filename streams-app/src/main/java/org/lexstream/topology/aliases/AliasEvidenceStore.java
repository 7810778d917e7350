package org.lexstream.topology.aliases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.Observation;
import org.lexstream.aliases.SubjectEvidence;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskTables;

/** The number of documents in force that show each observation. A row is deleted with its last document. */
final class AliasEvidenceStore {
    /** Bounds the heap. The rows of a subject after this many, in key order, are ignored. */
    private static final int MAX_ROWS_PER_SUBJECT = 50_000;

    private static final int MIN_ROWS_PER_PAGE = 1_000;

    /**
     * The evidence on consecutive subjects.
     *
     * @param lastKey where the next page starts; null if there is none
     */
    record Page(List<SubjectEvidence> subjects, @Nullable Observation lastKey) {}

    private final StateTable<Observation, Long> table;

    AliasEvidenceStore(TaskTables tables) {
        table = tables.open(Tables.ALIAS_EVIDENCE);
    }

    void addDocuments(Observation observation, long delta) {
        long count = table.getOrDefault(observation, 0L) + delta;
        table.put(observation, count == 0 ? null : count);
    }

    SubjectEvidence readSubject(String subject) {
        Map<Observation, Long> counts = new HashMap<>();
        table.scan(Observation.prefixOfSubject(subject), null, (observation, count) -> {
            counts.put(observation, count);
            return counts.size() < MAX_ROWS_PER_SUBJECT;
        });
        return new SubjectEvidence(subject, counts);
    }

    /** Reads whole subjects that follow {@code after}, which is null or the last key of the previous page. */
    Page readPage(@Nullable Observation after) {
        PageBuilder builder = new PageBuilder();
        table.scan(KeyPrefix.all(), after, builder::addRow);
        return new Page(builder.subjects, builder.isFull ? builder.lastKey : null);
    }

    private static final class PageBuilder {
        final List<SubjectEvidence> subjects = new ArrayList<>();

        @Nullable
        Observation lastKey;

        int rowCount;
        boolean isFull;

        boolean addRow(Observation observation, long count) {
            if (lastKey == null || !lastKey.subject().equals(observation.subject())) {
                isFull = rowCount >= MIN_ROWS_PER_PAGE;
                if (isFull) {
                    return false;
                }
                subjects.add(new SubjectEvidence(observation.subject(), new HashMap<>()));
            }
            Map<Observation, Long> counts = subjects.getLast().documentCounts();
            if (counts.size() < MAX_ROWS_PER_SUBJECT) {
                counts.put(observation, count);
            }
            lastKey = observation;
            rowCount++;
            return true;
        }
    }
}
