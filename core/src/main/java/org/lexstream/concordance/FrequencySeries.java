package org.lexstream.concordance;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.IndexedRecord;
import org.lexstream.concordance.index.Occurrences;
import org.lexstream.concordance.index.RecordFilter;

/**
 * The frequency of a word over time. The points are consecutive: an interval without text has a point too. The
 * component names are JSON field names.
 *
 * @param count all occurrences, undated ones included
 * @param tokens the size of the selected text, undated documents included
 * @param perMillion null if no text is selected
 * @param undated the occurrences in documents without a date, which no point covers
 */
public record FrequencySeries(
        long count, long tokens, @Nullable Double perMillion, long undated, TimeInterval interval, List<Point> points) {

    /**
     * One interval.
     *
     * @param start its first day in ISO 8601; a filter can cut the first and the last interval short
     * @param perMillion null if {@code tokens} is 0: the frequency is then unknown, not zero
     */
    public record Point(
            String start, long count, long tokens, @Nullable Double perMillion) {}

    /** Computes the series of the {@code occurrences} that match {@code filter}. */
    public static FrequencySeries compute(
            IndexSnapshot snapshot, Occurrences occurrences, RecordFilter filter, TimeAxis axis) {
        NavigableMap<Integer, Long> tokensByDay = snapshot.countTokensByDay(filter);
        NavigableMap<Integer, Long> countsByDay = new TreeMap<>();
        occurrences.forEachRecord((record, count) -> countsByDay.merge(record.day(), (long) count, Long::sum));
        long[] counts = axis.sumByStep(countsByDay);
        long[] tokenCounts = axis.sumByStep(tokensByDay);
        List<Point> points = IntStream.range(0, counts.length)
                .mapToObj(step -> new Point(
                        axis.starts().get(step).toString(),
                        counts[step],
                        tokenCounts[step],
                        computePerMillion(counts[step], tokenCounts[step])))
                .toList();
        long tokens = tokensByDay.values().stream().mapToLong(Long::longValue).sum();
        return new FrequencySeries(
                occurrences.size(),
                tokens,
                computePerMillion(occurrences.size(), tokens),
                countsByDay.getOrDefault(IndexedRecord.NO_DAY, 0L),
                axis.interval(),
                points);
    }

    /** Rounds to two decimals. */
    private static @Nullable Double computePerMillion(long count, long tokens) {
        return tokens == 0 ? null : Math.round(1e8 * count / tokens) / 100.0;
    }
}
