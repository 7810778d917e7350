package org.lexstream.ranking.features;

/**
 * Favors a candidate that has the entry among its own neighbors: 10 / (9 + rank), or 0 beyond rank 50. Ferret (2015),
 * section 5.3, names this reranker without a formula; the formula is this project's.
 */
final class SymmetryFeature implements RankingFeature {
    private static final int MAX_RANK = 50;

    /** The number of ranks after the first at which the value has halved. */
    private static final int HALVING_RANKS = 10;

    @Override
    public double[] computeValues(CandidateList candidates) {
        long entryId = candidates.getEntry().getId();
        return candidates.mapIndexes(i -> {
            int rank = candidates.getWord(i).getInitialNeighbors().findRank(entryId, MAX_RANK);
            return rank == 0 ? 0 : HALVING_RANKS / (HALVING_RANKS + rank - 1.0);
        });
    }
}
