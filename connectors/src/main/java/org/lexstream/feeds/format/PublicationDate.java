package org.lexstream.feeds.format;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.DateParser;

/**
 * The date of a feed item or a page.
 *
 * @param day in the publisher's time zone; null if the date is absent or unreadable
 * @param error why the date is unreadable; null if it is readable or absent
 */
public record PublicationDate(
        @Nullable LocalDate day, @Nullable String error) {
    private static final PublicationDate ABSENT = new PublicationDate(null, null);

    /** Returns the first readable one of {@code candidates}, or else the error of the first that is not blank. */
    public static PublicationDate parseFirst(List<String> candidates, DateParser.@Nullable DateOrder order) {
        PublicationDate result = ABSENT;
        for (String text : candidates) {
            try {
                LocalDate day = text.isBlank() ? null : DateParser.parseDate(text, order);
                // The default values of an unset date are the epoch in some time zone, and the year 1.
                if (day != null && Math.abs(day.toEpochDay()) > 1 && day.getYear() > 1) {
                    return new PublicationDate(day, null);
                }
            } catch (DateTimeException e) {
                result = result.error() == null ? new PublicationDate(null, e.getMessage()) : result;
            }
        }
        return result;
    }
}
