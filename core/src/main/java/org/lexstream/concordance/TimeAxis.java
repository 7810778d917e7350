package org.lexstream.concordance;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.IndexedRecord;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.io.BadInputException;

/**
 * Consecutive intervals, with or without text.
 *
 * @param starts the first day of each step; a filter can cut the first and the last step short
 */
public record TimeAxis(TimeInterval interval, List<LocalDate> starts) {
    /** Admits every four-digit year. */
    private static final int MAX_STEPS = 10_000;

    private static final int MAX_DEFAULT_STEPS = 400;

    /** The share of the tokens, at each end of the archive, that may have stray dates. */
    private static final double STRAY_SHARE = 0.001;

    /**
     * Returns the axis over the range of {@code filter}; a missing bound is that of the selected documents. It is empty if
     * none of them has a date.
     *
     * @param interval null for the shortest that gives a readable number of steps
     */
    public static TimeAxis of(IndexSnapshot snapshot, RecordFilter filter, @Nullable TimeInterval interval) {
        NavigableMap<Integer, Long> days = snapshot.countTokensByDay(filter).headMap(IndexedRecord.NO_DAY, false);
        if (days.isEmpty()) {
            return new TimeAxis(Objects.requireNonNullElse(interval, TimeInterval.MONTH), List.of());
        }
        LocalDate first = Objects.requireNonNullElse(filter.from(), LocalDate.ofEpochDay(days.firstKey()));
        LocalDate last = Objects.requireNonNullElse(filter.to(), LocalDate.ofEpochDay(days.lastKey()));
        TimeInterval selected = interval == null ? selectInterval(filter, days, first, last) : interval;
        long stepCount = selected.countPoints(first, last);
        if (stepCount > MAX_STEPS) {
            throw new BadInputException(
                    "%s to %s has %d points by %s, and the limit is %d; choose a longer interval or a shorter range"
                            .formatted(first, last, stepCount, selected.name().toLowerCase(Locale.ROOT), MAX_STEPS));
        }
        return new TimeAxis(
                selected,
                Stream.iterate(selected.findStart(first), selected::findNextStart)
                        .limit(stepCount)
                        .toList());
    }

    /** A few stray dates do not coarsen the axis, as long as it stays below {@link #MAX_DEFAULT_STEPS}. */
    private static TimeInterval selectInterval(
            RecordFilter filter, NavigableMap<Integer, Long> tokensByDay, LocalDate first, LocalDate last) {
        TimeInterval interval = TimeInterval.selectFor(
                filter.from() == null ? findFirstRegularDay(tokensByDay) : first,
                filter.to() == null ? findFirstRegularDay(tokensByDay.descendingMap()) : last);
        return interval.countPoints(first, last) <= MAX_DEFAULT_STEPS ? interval : TimeInterval.selectFor(first, last);
    }

    /** Returns the first day of {@code tokensByDay}, which must not be empty, after those of {@link #STRAY_SHARE}. */
    public static LocalDate findFirstRegularDay(NavigableMap<Integer, Long> tokensByDay) {
        double remaining = STRAY_SHARE
                * tokensByDay.values().stream().mapToLong(Long::longValue).sum();
        for (Map.Entry<Integer, Long> day : tokensByDay.entrySet()) {
            remaining -= day.getValue();
            if (remaining < 0) {
                return LocalDate.ofEpochDay(day.getKey());
            }
        }
        return LocalDate.ofEpochDay(tokensByDay.firstKey());
    }

    /** Returns the index of the step that contains {@code day}, in days since 1970, or -1. */
    public int findStep(int day) {
        if (day == IndexedRecord.NO_DAY
                || starts.isEmpty()
                || day < starts.getFirst().toEpochDay()) {
            return -1;
        }
        long step = interval.countPoints(starts.getFirst(), LocalDate.ofEpochDay(day)) - 1;
        return step < starts.size() ? (int) step : -1;
    }

    /** Sums {@code valuesByDay} in each step. */
    long[] sumByStep(NavigableMap<Integer, Long> valuesByDay) {
        return starts.stream()
                .mapToLong(start ->
                        valuesByDay
                                .subMap((int) start.toEpochDay(), (int)
                                        interval.findNextStart(start).toEpochDay())
                                .values()
                                .stream()
                                .mapToLong(Long::longValue)
                                .sum())
                .toArray();
    }
}
