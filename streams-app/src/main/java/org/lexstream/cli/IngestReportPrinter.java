package org.lexstream.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.codec.Json;
import org.lexstream.io.Plurals;
import org.lexstream.lexicon.ingest.IngestReport;
import org.lexstream.lexicon.ingest.IngestReport.IngestNote;
import org.lexstream.lexicon.ingest.IngestReport.NoteKind;

/** Formats the closing report of {@code ingest}. */
final class IngestReportPrinter {
    private static final int MAX_PRINTED_NOTES = 20;
    private static final int MAX_PRINTED_UNDATED = 5;

    private IngestReportPrinter() {}

    /** Prints the first notes of each kind, the most serious kind last. */
    static void printSummary(IngestReport report, String language, Consumer<String> out) {
        for (NoteKind kind : NoteKind.values()) {
            long count = report.getCount(kind);
            // Each rejection was printed when it occurred.
            if (count == 0 || kind == NoteKind.REJECTED) {
                continue;
            }
            out.accept(formatHeading(kind, count, language));
            int limit = kind == NoteKind.UNDATED ? MAX_PRINTED_UNDATED : MAX_PRINTED_NOTES;
            report.getNotes(kind).stream().limit(limit).forEach(note -> out.accept(formatNote(note)));
            if (count > limit) {
                out.accept(String.format(Locale.ROOT, "  and %,d more; --report FILE lists them", count - limit));
            }
        }
        long errorCount = report.getErrorCount();
        if (errorCount > 0) {
            String outcome = report.getCount(NoteKind.ABORTED) == 0 ? "; all other input was ingested" : "";
            out.accept(Plurals.formatCount(errorCount, "error") + outcome);
        }
    }

    private static String formatHeading(NoteKind kind, long count, String language) {
        String documents = Plurals.formatCount(count, "document");
        return switch (kind) {
            case UNDATED -> documents + " without a date, which trends and retention pass over:";
            case UNREADABLE_DATE ->
                documents + " left without a date, which is unreadable (for 01/02/2024, give --date-order DMY or MDY):";
            case REPLACED -> documents + " replaced a different one that had the same id:";
            case EXISTING_ID -> documents + " will replace one that has the same id:";
            case DUPLICATE_ID ->
                documents + " replaced a different one of this call with the same id."
                        + " To keep both, make the ids unique, or withdraw the id and ingest with --ignore-ids:";
            case OTHER_LANGUAGE ->
                "%s skipped, not in the language of the lexicon (%s); create another lexicon with --set language=CODE:"
                        .formatted(Plurals.formatCount(count, "article"), language);
            case WARNING -> Plurals.formatCount(count, "warning") + ":";
            case REJECTED -> Plurals.formatCount(count, "error") + ":";
            case ABORTED -> Plurals.formatCount(count, "file") + " not read to the end:";
        };
    }

    private static String formatNote(IngestNote note) {
        String detail = note.kind() == NoteKind.ABORTED ? "" : note.detail();
        return Stream.of(note.location(), note.id().isEmpty() ? "" : "id " + note.id(), detail)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(": ", "  ", ""));
    }

    /** Writes each note as one line of JSON. */
    static void writeNotes(IngestReport report, Writer out) throws IOException {
        for (NoteKind kind : NoteKind.values()) {
            for (IngestNote note : report.getNotes(kind)) {
                out.write(Json.MAPPER.writeValueAsString(note) + '\n');
            }
        }
    }
}
