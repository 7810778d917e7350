package org.lexstream.topology.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.Period;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionWindowTest {
    private static final LocalDate LAST_DAY = LocalDate.of(2020, 12, 31);

    private final SortedMap<Long, Long> counts = new TreeMap<>();

    /** Ten documents on each day of 2020. */
    @BeforeEach
    void addCorpus() {
        LocalDate.of(2020, 1, 1).datesUntil(LAST_DAY.plusDays(1)).forEach(date -> counts.put(date.toEpochDay(), 10L));
    }

    @ParameterizedTest
    @CsvSource({
        // retention, date, documents, whether the window moves
        "P1Y, 2026-05-01, 1, false",
        "P1Y, 2026-05-01, 100, false",
        "P1Y, 2026-05-01, 400, true",
        "P1Y, 2021-06-01, 2, false",
        "P1Y, 2021-01-02, 1, true",
        "P7D, 2021-01-20, 2, false",
        "P7D, 2021-01-01, 1, true",
        "P10Y, 2026-05-01, 1, true"
    })
    void dateAfterGapMovesWindowOnlyWithEnoughDocuments(Period length, LocalDate date, long count, boolean moves) {
        counts.put(date.toEpochDay(), count);
        assertThat(RetentionWindow.compute(length, counts))
                .isEqualTo(new RetentionWindow(
                        (moves ? date : LAST_DAY).minus(length).toEpochDay(), moves ? 0 : count));
    }

    @Test
    void earlyOutlierDoesNotHoldWindowBack() {
        counts.put(0L, 1L);
        assertThat(RetentionWindow.compute(Period.ofMonths(1), counts).expiredDay())
                .isEqualTo(LAST_DAY.minusMonths(1).toEpochDay());
    }

    @Test
    void windowIsUnchangedByItsOwnExpiry() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2_000; trial++) {
            SortedMap<Long, Long> histogram = new TreeMap<>();
            random.longs(12, 0, 300).forEach(day -> histogram.put(day, (long) Math.pow(400, random.nextDouble())));
            RetentionWindow window = RetentionWindow.compute(Period.ofDays(60), histogram);
            assertThat(RetentionWindow.compute(Period.ofDays(60), histogram.tailMap(window.expiredDay() + 1)))
                    .as("%s", histogram)
                    .isEqualTo(window);
        }
    }
}
