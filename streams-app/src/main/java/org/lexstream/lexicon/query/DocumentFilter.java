package org.lexstream.lexicon.query;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;

/**
 * Criteria that select documents. A document must satisfy all that are given, and at least one must be given.
 *
 * @param ids document ids; empty for any id
 * @param source source name, compared case-insensitively
 * @param from first date, inclusive; an undated document matches no date range
 * @param to last date, inclusive
 */
public record DocumentFilter(
        List<String> ids,
        @Nullable String source,
        @Nullable LocalDate from,
        @Nullable LocalDate to) {
    public DocumentFilter {
        if (ids.isEmpty() && source == null && from == null && to == null) {
            throw new BadInputException("no documents selected: specify an id, a source or a date range");
        }
        if (source != null && source.isBlank()) {
            throw new BadInputException("source must not be blank");
        }
        if (from != null && to != null && from.isAfter(to)) {
            throw new BadInputException("invalid date range: to (%s) is before from (%s)".formatted(to, from));
        }
    }

    /** Tests the source and the date. The caller matches {@code ids}. */
    boolean matches(StoredDocument.Provenance provenance) {
        return matchesSource(provenance.source()) && matchesDate(provenance.date());
    }

    private boolean matchesSource(@Nullable String documentSource) {
        if (source == null) {
            return true;
        }
        return documentSource != null && Word.normalize(documentSource).equals(Word.normalize(source));
    }

    private boolean matchesDate(@Nullable LocalDate date) {
        if (date == null) {
            return from == null && to == null;
        }
        return (from == null || !date.isBefore(from)) && (to == null || !date.isAfter(to));
    }
}
