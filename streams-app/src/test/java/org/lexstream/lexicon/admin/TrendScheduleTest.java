package org.lexstream.lexicon.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TrendScheduleTest {
    private static final Instant START = Instant.parse("2020-03-01T00:00:00Z");
    private static final long LARGE_CORPUS = 25_000_000;

    private final TrendSchedule schedule = new TrendSchedule(START);

    @Test
    void smallChangeToALargeCorpusWaitsForHours() {
        assertThat(schedule.isDue(10_000, LARGE_CORPUS, START.plus(Duration.ofHours(5))))
                .isFalse();
        assertThat(schedule.isDue(10_000, LARGE_CORPUS, START.plus(Duration.ofHours(6))))
                .isTrue();
        assertThat(schedule.isDue(0, LARGE_CORPUS, START.plus(Duration.ofDays(9))))
                .isFalse();
    }

    @Test
    void largeChangeOrSmallCorpusWaitsOnlyForTheCooldown() {
        assertThat(schedule.isDue(250_000, LARGE_CORPUS, START)).isTrue();
        schedule.recordSearch(START, START.plusSeconds(1), Duration.ZERO);

        assertThat(schedule.isDue(1, 500_000, START.plusSeconds(50))).isFalse();
        assertThat(schedule.isDue(1, 500_000, START.plusSeconds(51))).isTrue();
    }
}
