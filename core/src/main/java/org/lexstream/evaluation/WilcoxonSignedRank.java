package org.lexstream.evaluation;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * Wilcoxon's signed-rank test for paired samples (Ferret 2015, section 5.2), with the normal approximation. Most
 * entries score the same before and after reranking, so zero differences are dropped and the variance is corrected for
 * ties; the test in Commons Math does neither.
 */
final class WilcoxonSignedRank {
    /** Differences are rounded to the reciprocal of this, so that 0.6 - 0.4 ties with 0.2. */
    private static final double RESOLUTION = 1e12;

    private WilcoxonSignedRank() {}

    /** Returns the two-sided p-value. The arrays must have equal lengths. */
    static double computePValue(double[] before, double[] after) {
        double[] differences = IntStream.range(0, before.length)
                .mapToDouble(i -> Math.rint((after[i] - before[i]) * RESOLUTION))
                .filter(difference -> difference != 0)
                .toArray();
        if (differences.length == 0) {
            return 1;
        }
        double[] ranks = new NaturalRanking()
                .rank(Arrays.stream(differences).map(Math::abs).toArray());
        double signedRankSum = 0;
        double variance = 0;
        for (int i = 0; i < ranks.length; i++) {
            signedRankSum += Math.copySign(ranks[i], differences[i]);
            variance += ranks[i] * ranks[i];
        }
        return Erf.erfc(Math.abs(signedRankSum) / Math.sqrt(2 * variance));
    }
}
