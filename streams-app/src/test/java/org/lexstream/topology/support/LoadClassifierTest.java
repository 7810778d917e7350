package org.lexstream.topology.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LoadClassifierTest {
    private static final long START = 1_000_000;
    private final LoadClassifier classifier = new LoadClassifier();

    @Test
    void steadyLowRateInputIsLive() {
        for (long now = START; now < START + 60_000; now += 200) {
            classifier.recordInput(now - 50, now);
            classifier.recordTokens(1_000, now - 50, now);
            assertThat(classifier.classify(now)).isEqualTo(LoadMode.LIVE);
        }
    }

    @Test
    void burstIsBulkUntilItHasDecayed() {
        classifier.recordTokens(10_000_000, START, START);
        assertThat(classifier.classify(START + 2_000)).isEqualTo(LoadMode.BULK);
        assertThat(classifier.classify(START + 3_000)).isEqualTo(LoadMode.LIVE);
    }

    @Test
    void archiveThatIsReadSlowlyIsStillBulk() {
        for (int batch = 0; batch < 20; batch++) {
            classifier.recordTokens(10_000, START, START + batch * 1_000L);
        }
        assertThat(classifier.classify(START + 19_000)).isEqualTo(LoadMode.BULK);
    }

    @Test
    void oldInputMeansCatchUpForAFewSeconds() {
        classifier.recordInput(START - 60_000, START);
        assertThat(classifier.classify(START + 1_000)).isEqualTo(LoadMode.CATCH_UP);
        assertThat(classifier.classify(START + 5_000)).isEqualTo(LoadMode.LIVE);
    }

    @Test
    void leaseMeansCatchUpUntilItIsReplaced() {
        classifier.setLease(START + 30_000);
        assertThat(classifier.classify(START)).isEqualTo(LoadMode.CATCH_UP);
        classifier.setLease(START);
        assertThat(classifier.classify(START)).isEqualTo(LoadMode.LIVE);
    }

    @Test
    void commitDelaysOfCatchUpDoNotKeepLaterProcessorsInCatchUp() {
        long delayOfThreeProcessors =
                3L * SchedulingPolicy.of(LoadMode.CATCH_UP).commitDelayMillis();
        classifier.recordInput(START - delayOfThreeProcessors, START);
        assertThat(classifier.classify(START)).isEqualTo(LoadMode.LIVE);
    }
}
