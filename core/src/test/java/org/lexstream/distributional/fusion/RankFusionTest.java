package org.lexstream.distributional.fusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RankFusionTest {
    /** Two rankings put candidate 0 just ahead of 1; the third puts it far behind both others. */
    private static final List<double[]> RANKINGS =
            List.of(new double[] {10, 9, 0}, new double[] {1.0, 0.9, 0.5}, new double[] {-4, 0, -2});

    @Test
    void combSumAveragesScoresScaledFromZeroToOne() {
        assertThat(RankFusion.fuse(FusionMethod.COMBSUM, RANKINGS))
                .containsExactly(new double[] {2 / 3.0, 2.7 / 3, 0.5 / 3}, within(1e-9));
    }

    @Test
    void reciprocalRankFusionAddsSixtyToEachRank() {
        double[] expected = {
            (2 / 61.0 + 1 / 63.0) * 61 / 3, (2 / 62.0 + 1 / 61.0) * 61 / 3, (2 / 63.0 + 1 / 62.0) * 61 / 3
        };
        assertThat(RankFusion.fuse(FusionMethod.RRF, RANKINGS)).containsExactly(expected, within(1e-9));
    }

    @Test
    void bordaScoresByRankFromTheEnd() {
        assertThat(RankFusion.fuse(FusionMethod.BORDA, RANKINGS))
                .containsExactly(new double[] {7 / 9.0, 7 / 9.0, 4 / 9.0}, within(1e-9));
    }

    @Test
    void condorcetFollowsMajorityRegardlessOfMargins() {
        assertThat(RankFusion.sortByScore(RankFusion.fuse(FusionMethod.CONDORCET, RANKINGS)))
                .containsExactly(0, 1, 2);
        assertThat(RankFusion.sortByScore(RankFusion.fuse(FusionMethod.COMBSUM, RANKINGS)))
                .containsExactly(1, 0, 2);
    }

    @ParameterizedTest
    @EnumSource(FusionMethod.class)
    void identicalRankingsKeepTheirOrder(FusionMethod fusion) {
        Random random = new Random(1);
        for (int size = 0; size < 30; size++) {
            double[] scores = random.ints(size, 0, 8).asDoubleStream().toArray();
            double[] fused = RankFusion.fuse(fusion, List.of(scores, scores));
            assertThat(RankFusion.sortByScore(fused)).isEqualTo(RankFusion.sortByScore(scores));
            for (double score : fused) {
                assertThat(score).isBetween(0.0, 1.0);
            }
        }
    }
}
