package org.lexstream.ranking;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.ranking.features.DictionaryEvidence;

/**
 * Estimates the precision of a list's first five neighbors by logistic regression on 1 / sqrt(entry frequency), on the
 * logarithm of their mean cosine and, as far as definitions ranked them, on their mean similarity by definition. The
 * confidence table of the evaluate command measures its calibration.
 */
final class ConfidenceModel {
    private static final int TOP_COUNT = 5;
    private static final double MIN_MEAN_COSINE = 1e-6;

    private record Coefficients(double intercept, double inverseRootCount, double logCosine, double similarity) {
        double computeProbability(long evidenceCount, double meanCosine, double meanSimilarity) {
            double logOdds = intercept
                    + inverseRootCount / Math.sqrt((double) evidenceCount)
                    + logCosine * StrictMath.log(meanCosine)
                    + similarity * meanSimilarity;
            return 1 / (1 + StrictMath.exp(-logOdds));
        }
    }

    private static final Coefficients FIXED_WEIGHTS = new Coefficients(1.3, -4.2, 0.9, 0);
    private static final Coefficients CORPUS = new Coefficients(1.29, -5.37, 0.71, 0);
    private static final Coefficients JOINT = new Coefficients(-2.64, -3.63, -0.13, 5.78);

    private ConfidenceModel() {}

    /** Returns the confidence of {@code neighbors}, which were ranked with {@code dictionary} unless that is null. */
    static float estimatePrecision(
            long evidenceCount,
            List<RankedNeighbor> neighbors,
            boolean isTrained,
            @Nullable DictionaryEvidence dictionary) {
        double cosineSum = 0;
        double similaritySum = 0;
        for (RankedNeighbor neighbor : neighbors.subList(0, Math.min(TOP_COUNT, neighbors.size()))) {
            cosineSum += neighbor.cosine();
            similaritySum += dictionary == null ? 0 : dictionary.getSimilarity(neighbor.initialRank() - 1);
        }
        double meanCosine = Math.max(MIN_MEAN_COSINE, cosineSum / TOP_COUNT);
        double relevance = dictionary == null ? 0 : dictionary.getEntryRelevance();
        double corpusEstimate = (isTrained ? CORPUS : FIXED_WEIGHTS).computeProbability(evidenceCount, meanCosine, 0);
        return (float) ((1 - relevance) * corpusEstimate
                + relevance * JOINT.computeProbability(evidenceCount, meanCosine, similaritySum / TOP_COUNT));
    }
}
