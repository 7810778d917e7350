package org.lexstream.trends;

import java.time.LocalDate;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;

/** The date range of a report, inclusive at both ends. It is compared with all earlier documents, called the past. */
public record TrendPeriod(LocalDate from, LocalDate to) {
    private static final int DEFAULT_DAYS = 30;

    public TrendPeriod {
        if (from.isAfter(to)) {
            throw new BadInputException("the period ends on %s, before it starts on %s".formatted(to, from));
        }
    }

    /**
     * Completes missing bounds from the dates in {@code archive}.
     *
     * @param from if null, the period has 30 days, or a quarter of the documents' date range if that is shorter
     * @param to if null, the date of the newest document up to the day after {@code today}, to allow for time zones
     */
    public static TrendPeriod of(
            @Nullable LocalDate from, @Nullable LocalDate to, DocumentArchive archive, LocalDate today) {
        if (from != null && to != null) {
            return new TrendPeriod(from, to);
        }
        LocalDate maxDate = to == null ? today.plusDays(1) : to;
        LongSummaryStatistics epochDays = new LongSummaryStatistics();
        archive.getDocuments().stream()
                .mapToInt(DatedDocument::getDay)
                .filter(day -> day <= maxDate.toEpochDay())
                .forEach(epochDays);
        boolean hasDocuments = epochDays.getCount() > 0;
        LocalDate newestDate = hasDocuments ? LocalDate.ofEpochDay(epochDays.getMax()) : today;
        LocalDate lastDay = to == null ? newestDate : to;
        if (from != null) {
            return new TrendPeriod(from, lastDay.isBefore(from) ? from : lastDay);
        }
        long quarterDays = hasDocuments ? (lastDay.toEpochDay() - epochDays.getMin()) / 4 : 0;
        return new TrendPeriod(lastDay.minusDays(Math.min(DEFAULT_DAYS - 1, quarterDays)), lastDay);
    }
}
