package org.lexstream.ranking.features;

import java.util.List;

/** Penalizes a candidate whose cosine comes mostly from one channel: ln(max(0.5, agreement)). */
final class AgreementFeature implements RankingFeature {
    private static final double MIN_AGREEMENT = 0.5;

    @Override
    public double[] computeValues(CandidateList candidates) {
        float[] agreements = candidates.getInitialNeighbors().agreements();
        return candidates.mapIndexes(i -> StrictMath.log(Math.max(MIN_AGREEMENT, agreements[i])));
    }

    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        return List.of(candidates.getLogCosines(), candidates.getLogFrequencies());
    }
}
