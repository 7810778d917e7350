package org.lexstream.concordance;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.stream.Stream;

/** The width of one point on a time axis. A week starts on Monday. */
public enum TimeInterval {
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS),
    YEAR(ChronoUnit.YEARS);

    private static final int MAX_DEFAULT_POINTS = 120;

    private final ChronoUnit unit;

    TimeInterval(ChronoUnit unit) {
        this.unit = unit;
    }

    /** Returns the shortest interval that covers the range in at most 120 points, or else {@link #YEAR}. */
    static TimeInterval selectFor(LocalDate first, LocalDate last) {
        return Stream.of(values())
                .filter(interval -> interval.countPoints(first, last) <= MAX_DEFAULT_POINTS)
                .findFirst()
                .orElse(YEAR);
    }

    /** Returns the number of intervals that overlap the inclusive range. */
    long countPoints(LocalDate first, LocalDate last) {
        return unit.between(findStart(first), last) + 1;
    }

    /** Returns the first day of the interval that contains {@code date}. */
    LocalDate findStart(LocalDate date) {
        return switch (this) {
            case DAY -> date;
            case WEEK -> date.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
            case MONTH -> date.withDayOfMonth(1);
            case YEAR -> date.withDayOfYear(1);
        };
    }

    LocalDate findNextStart(LocalDate date) {
        return findStart(date).plus(1, unit);
    }
}
