package org.lexstream.ranking.features;

import java.util.List;
import org.lexstream.distributional.neighbors.IndexedWord;

/**
 * Penalizes a hub, a candidate that is close to many words: -ln(mean cosine of its ten closest neighbors). The
 * candidate's cosine with the entry replaces the mean until its own neighbors are published.
 */
final class HubnessFeature implements RankingFeature {
    @Override
    public double[] computeValues(CandidateList candidates) {
        return candidates.mapIndexes(
                i -> -getLogDensity(candidates.getWord(i), candidates.getLogCosines()[i]));
    }

    /** The square root of the candidate's cosine with its last neighbor, and its log cosine with the entry. */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        return List.of(
                candidates.mapIndexes(i -> {
                    float lastCosine = candidates.getWord(i).getLastCosine();
                    return Math.sqrt(lastCosine == 0 ? candidates.getCosine(i) : lastCosine);
                }),
                candidates.getLogCosines());
    }

    /** Returns the log density of {@code word}, or {@code defaultValue} if it has no published neighbors. */
    static double getLogDensity(IndexedWord word, double defaultValue) {
        return word.getLastCosine() == 0 ? defaultValue : word.getLogDensity();
    }
}
