package org.lexstream.ranking.features;

import java.util.List;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.Spelling;

/** Favors a candidate that shares subwords with the entry, as measured by {@link Spelling#computeSimilarity}. */
final class SpellingFeature implements RankingFeature {
    /** Greater lengths count as this one, so that terms are not penalized for having several words. */
    private static final int MAX_LENGTH = 9;

    @Override
    public double[] computeValues(CandidateList candidates) {
        Spelling entrySpelling = candidates.getEntry().getSpelling();
        return candidates.mapIndexes(
                i -> entrySpelling.computeSimilarity(candidates.getWord(i).getSpelling()));
    }

    /** The length of the candidate's lemma. */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        return List.of(candidates.mapIndexes(i -> getLength(candidates.getWord(i))));
    }

    static int getLength(IndexedWord word) {
        return Math.min(MAX_LENGTH, word.getSpelling().getLength());
    }
}
