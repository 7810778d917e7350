package org.lexstream.evaluation;

import java.util.Arrays;
import java.util.List;

/** The measures of one ranked list against its gold-standard words (Ferret 2015, section 2.2). */
enum RankingMeasure {
    R_PRECISION("R-prec"),
    AVERAGE_PRECISION("MAP"),
    P1("P@1"),
    P5("P@5"),
    P10("P@10"),
    P100("P@100");

    static final List<RankingMeasure> ALL = List.of(values());

    final String label;

    RankingMeasure(String label) {
        this.label = label;
    }

    /**
     * Returns the measure, from 0 to 1.
     *
     * @param hitRanks the one-based ranks of the gold-standard words in the list, ascending
     * @param expectedCount the number of gold-standard words
     */
    double compute(int[] hitRanks, int expectedCount) {
        return switch (this) {
            case R_PRECISION -> computePrecision(hitRanks, expectedCount);
            case AVERAGE_PRECISION -> computeAveragePrecision(hitRanks, expectedCount);
            case P1 -> computePrecision(hitRanks, 1);
            case P5 -> computePrecision(hitRanks, 5);
            case P10 -> computePrecision(hitRanks, 10);
            case P100 -> computePrecision(hitRanks, 100);
        };
    }

    /** P@k for k = {@code cutoff}. At the number of gold-standard words it is the R-precision. */
    private static double computePrecision(int[] hitRanks, int cutoff) {
        return (double) Arrays.stream(hitRanks).filter(rank -> rank <= cutoff).count() / cutoff;
    }

    /** The sum of the precisions at each hit, over {@code expectedCount}. Its mean over the entries is the MAP. */
    private static double computeAveragePrecision(int[] hitRanks, int expectedCount) {
        double sum = 0;
        for (int i = 0; i < hitRanks.length; i++) {
            sum += (i + 1.0) / hitRanks[i];
        }
        return sum / expectedCount;
    }
}
