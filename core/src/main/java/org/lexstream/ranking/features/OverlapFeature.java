package org.lexstream.ranking.features;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import org.lexstream.distributional.neighbors.InitialNeighbors;

/**
 * Favors a candidate that shares neighbors with the entry: the cosine between their neighbor vectors. A word's vector
 * has weight 1 for the word itself, and the min-max normalized cosine for each of its first 50 neighbors.
 */
final class OverlapFeature implements RankingFeature {
    private static final int MAX_RANK = 50;
    /** Most look-ups in the entry's vector miss, and a miss is fastest in a sparse table. */
    private static final float LOAD_FACTOR = 0.05f;

    @Override
    public double[] computeValues(CandidateList candidates) {
        long entryId = candidates.getEntry().getId();
        InitialNeighbors neighbors = candidates.getInitialNeighbors();
        Long2DoubleOpenHashMap entryVector = new Long2DoubleOpenHashMap(MAX_RANK, LOAD_FACTOR);
        entryVector.put(entryId, 1);
        int depth = Math.min(MAX_RANK, neighbors.size());
        for (int i = 0; i < depth; i++) {
            entryVector.put(neighbors.wordIds()[i], normalizeCosine(neighbors.cosines(), i, depth));
        }
        double entryNorm = computeProjection(entryVector, entryId, neighbors);
        return candidates.mapIndexes(i -> computeProjection(
                        entryVector,
                        neighbors.wordIds()[i],
                        candidates.getWord(i).getInitialNeighbors())
                / entryNorm);
    }

    /** Returns the scalar projection of {@code entryVector} onto the vector of {@code wordId}. */
    private static double computeProjection(
            Long2DoubleOpenHashMap entryVector, long wordId, InitialNeighbors neighbors) {
        int depth = Math.min(MAX_RANK, neighbors.size());
        double dotProduct = entryVector.get(wordId);
        double squaredNorm = 1;
        for (int i = 0; i < depth; i++) {
            double weight = normalizeCosine(neighbors.cosines(), i, depth);
            dotProduct += weight * entryVector.get(neighbors.wordIds()[i]);
            squaredNorm += weight * weight;
        }
        return dotProduct / Math.sqrt(squaredNorm);
    }

    /** Scales {@code cosines[index]} so that index 0 gives 1 and index {@code depth - 1} gives 0. */
    private static double normalizeCosine(float[] cosines, int index, int depth) {
        float range = cosines[0] - cosines[depth - 1];
        return range == 0 ? 1 : (cosines[index] - cosines[depth - 1]) / range;
    }
}
