package org.lexstream.ranking.features;

import java.util.List;

/** Computes one kind of evidence for reranking. Implementations are stateless and are registered in {@link Evidence}. */
interface RankingFeature {
    /** Returns one value for each candidate, in list order. A higher value indicates a better neighbor. */
    double[] computeValues(CandidateList candidates);

    /** Returns the inputs that the feature's {@link ScoringNetwork} reads after the value. */
    default List<double[]> computeExtraInputs(CandidateList candidates) {
        return List.of();
    }
}
