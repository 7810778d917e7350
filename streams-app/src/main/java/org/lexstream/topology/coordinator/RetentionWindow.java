package org.lexstream.topology.coordinator;

import java.time.LocalDate;
import java.time.Period;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lexstream.protocol.RefreshStatus;

/**
 * The period of document dates that retention keeps. It ends at the newest date that is not stray. A date is stray if it
 * is separated from the earlier ones by a gap, and the documents after the gap are few compared with those that would
 * expire because of them.
 *
 * @param expiredDay the last day before the window, or {@link RefreshStatus#NO_DAY} if nothing expires
 * @param strayCount the documents that are dated after the window
 */
record RetentionWindow(long expiredDay, long strayCount) {
    static final RetentionWindow UNBOUNDED = new RetentionWindow(RefreshStatus.NO_DAY, 0);

    /** A step of at most this fraction of the window's length is no gap. */
    private static final int GAP_DIVISOR = 12;

    /** After a gap, one document outweighs this many that expire. */
    private static final int EXPIRED_PER_DOCUMENT = 10;

    private static final int MIN_REQUIRED_DOCUMENTS = 3;
    private static final int MAX_REQUIRED_DOCUMENTS = 1_000;

    /** {@code countsByDay} has the number of documents for each day since 1970. */
    static RetentionWindow compute(Period length, SortedMap<Long, Long> countsByDay) {
        if (countsByDay.isEmpty()) {
            return UNBOUNDED;
        }
        NavigableMap<Long, Long> cumulativeCounts = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));
        countsByDay.forEach((day, count) ->
                cumulativeCounts.put(day, cumulativeCounts.lastEntry().getValue() + count));
        long endDay = countsByDay.firstKey();
        for (long day : countsByDay.keySet()) {
            long expiredDay = subtractPeriod(day, length);
            long expiringCount =
                    countBetween(cumulativeCounts, subtractPeriod(endDay, length), Math.min(endDay, expiredDay));
            long newCount = countBetween(cumulativeCounts, Math.max(endDay, expiredDay), day);
            long requiredCount =
                    Math.clamp(expiringCount / EXPIRED_PER_DOCUMENT, MIN_REQUIRED_DOCUMENTS, MAX_REQUIRED_DOCUMENTS);
            boolean isGap = day - endDay > Math.ceilDiv(day - expiredDay, GAP_DIVISOR);
            if (!isGap || newCount >= Math.min(expiringCount, requiredCount)) {
                endDay = day;
            }
        }
        return new RetentionWindow(
                subtractPeriod(endDay, length), countBetween(cumulativeCounts, endDay, Long.MAX_VALUE));
    }

    private static long subtractPeriod(long day, Period length) {
        return LocalDate.ofEpochDay(day).minus(length).toEpochDay();
    }

    /** Counts the documents dated after {@code afterDay}, up to and including {@code lastDay}. */
    private static long countBetween(NavigableMap<Long, Long> cumulativeCounts, long afterDay, long lastDay) {
        return cumulativeCounts.floorEntry(lastDay).getValue()
                - cumulativeCounts.floorEntry(afterDay).getValue();
    }
}
