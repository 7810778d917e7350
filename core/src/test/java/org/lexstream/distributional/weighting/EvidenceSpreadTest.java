package org.lexstream.distributional.weighting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvidenceSpreadTest {
    private static final EvidenceSpread NEWS = new EvidenceSpread(20_000, 25);

    private static int[] createPointers(int documentCount, int sourceCount) {
        return IntStream.range(0, 20)
                .map(index -> (index % documentCount) << 16 | (1 + index % sourceCount))
                .toArray();
    }

    @Test
    void spreadSampleKeepsTheFrequency() {
        assertThat(NEWS.estimateIndependentCount(5_000, createPointers(20, 5))).isEqualTo(5_000);
    }

    @Test
    void sampleFromFewDocumentsCountsAsThatMany() {
        assertThat(NEWS.estimateIndependentCount(5_000, createPointers(2, 2))).isEqualTo(2);
    }

    @Test
    void oneSourceOfManyCountsLittle() {
        assertThat(NEWS.estimateIndependentCount(5_000, createPointers(20, 1))).isEqualTo(10);
    }

    @Test
    void corpusOfFewDocumentsAndOneSourceIsNotPenalized() {
        assertThat(new EvidenceSpread(2, 1).estimateIndependentCount(5_000, createPointers(2, 1)))
                .isEqualTo(5_000);
    }
}
