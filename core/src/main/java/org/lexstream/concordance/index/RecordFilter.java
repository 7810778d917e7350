package org.lexstream.concordance.index;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

/**
 * Restricts a query to some documents. A null component sets no restriction.
 *
 * @param source the name of a source, compared case-insensitively
 * @param from the first date, inclusive; an undated document matches no date range
 * @param to the last date, inclusive
 */
public record RecordFilter(
        @Nullable String source,
        @Nullable LocalDate from,
        @Nullable LocalDate to) {
    public static final RecordFilter ALL = new RecordFilter(null, null, null);

    public RecordFilter {
        if (source != null) {
            source = Word.normalize(source);
            if (source.isEmpty()) {
                throw new BadInputException("source must not be blank");
            }
        }
        if (from != null && to != null && from.isAfter(to)) {
            throw new BadInputException("invalid date range: to (%s) is before from (%s)".formatted(to, from));
        }
    }

    boolean matches(IndexedRecord record) {
        return (source == null || source.equals(record.source()))
                && (from == null || (record.hasDate() && record.day() >= from.toEpochDay()))
                && (to == null || (record.hasDate() && record.day() <= to.toEpochDay()));
    }
}
