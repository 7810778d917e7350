package org.lexstream.ranking.features;

import java.util.List;
import org.lexstream.distributional.neighbors.Inflection;

/** Favors a candidate whose forms have the same endings as the entry's: a mass noun for a mass noun. */
final class InflectionFeature implements RankingFeature {
    @Override
    public double[] computeValues(CandidateList candidates) {
        Inflection inflection = candidates.getEntry().getInflection();
        return candidates.mapIndexes(
                i -> inflection.computeSimilarity(candidates.getWord(i).getInflection()));
    }

    /**
     * The square root of the candidate's share of capitalized forms, its distance from the entry's, the similarity of
     * their syntactic roles, and the candidate's log frequency.
     */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        double entryShare = Math.sqrt(candidates.getEntry().getInflection().getCapitalizedShare());
        double[] shares = candidates.mapIndexes(
                i -> Math.sqrt(candidates.getWord(i).getInflection().getCapitalizedShare()));
        return List.of(
                shares,
                candidates.mapIndexes(i -> Math.abs(shares[i] - entryShare)),
                candidates.mapIndexes(i -> candidates.getEntry().computeRoleSimilarity(candidates.getWord(i))),
                candidates.getLogFrequencies());
    }
}
