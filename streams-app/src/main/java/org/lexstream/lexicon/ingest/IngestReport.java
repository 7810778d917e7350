package org.lexstream.lexicon.ingest;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.lexstream.text.Word;

/** What one call skipped, replaced or left undated, by location and document id. Not thread-safe. */
public final class IngestReport {
    /** Later notes of a kind are only counted. */
    private static final int MAX_NOTES_PER_KIND = 100_000;

    /** What happened to a piece of input. */
    public enum NoteKind {
        /** The document has no date. */
        UNDATED,
        /** The document was ingested without its date. */
        UNREADABLE_DATE,
        /** The document replaced a different one of an earlier call. */
        REPLACED,
        /** The lexicon had the document's id; whether the content differs is known only after counting. */
        EXISTING_ID,
        /** The document replaced a different one of this call. */
        DUPLICATE_ID,
        /** The article is not in the language of the lexicon. */
        OTHER_LANGUAGE,
        /** The input was read with a loss. */
        WARNING,
        /** A line, row or sentence was skipped. */
        REJECTED,
        /** The rest of the file was not read. */
        ABORTED
    }

    /**
     * One event.
     *
     * @param location the file, followed by a colon and the line or row if it is known
     * @param id the document id, or empty
     * @param detail the cause, or empty
     */
    public record IngestNote(NoteKind kind, String location, String id, String detail) {}

    private final Map<NoteKind, List<IngestNote>> notes = new EnumMap<>(NoteKind.class);
    private final Map<NoteKind, Long> counts = new EnumMap<>(NoteKind.class);
    private long documentCount;

    /** Adds a note, with the control characters of its untrusted text removed. */
    public void addNote(NoteKind kind, String location, String id, String detail) {
        if (counts.merge(kind, 1L, Long::sum) <= MAX_NOTES_PER_KIND) {
            notes.computeIfAbsent(kind, _ -> new ArrayList<>())
                    .add(new IngestNote(kind, Word.cleanText(location), Word.cleanText(id), Word.cleanText(detail)));
        }
    }

    void countDocument() {
        documentCount++;
    }

    /** Returns the number of documents that were sent. */
    public long getDocumentCount() {
        return documentCount;
    }

    public long getCount(NoteKind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public long getErrorCount() {
        return getCount(NoteKind.REJECTED) + getCount(NoteKind.ABORTED);
    }

    /** Returns the first {@value #MAX_NOTES_PER_KIND} notes of {@code kind}, in input order. */
    public List<IngestNote> getNotes(NoteKind kind) {
        return notes.getOrDefault(kind, List.of());
    }
}
