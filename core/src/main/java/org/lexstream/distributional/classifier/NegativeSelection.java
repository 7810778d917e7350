package org.lexstream.distributional.classifier;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Splits an entry's neighbors into those that supply negative examples and those that the classifier scores. */
public sealed interface NegativeSelection {
    /**
     * Returns the negative examples, grouped by neighbor, or an empty list if there are too few neighbors to train.
     *
     * @param neighbors the samples of each neighbor, closest first
     */
    List<FeatureVectors> selectNegatives(List<FeatureVectors> neighbors);

    /** Returns whether the neighbor at the zero-based {@code index} is scored. */
    boolean isScored(int index, int neighborCount);

    /**
     * Trains against the neighbors at fixed ranks and scores all others (Ferret 2015, section 4.1).
     *
     * @param ranks one-based ranks
     */
    record FixedRanks(List<Integer> ranks) implements NegativeSelection {
        @Override
        public List<FeatureVectors> selectNegatives(List<FeatureVectors> neighbors) {
            if (Collections.max(ranks) > neighbors.size()) {
                return List.of();
            }
            return ranks.stream().map(rank -> neighbors.get(rank - 1)).toList();
        }

        @Override
        public boolean isScored(int index, int neighborCount) {
            return !ranks.contains(index + 1);
        }
    }

    /** Returns up to {@code maxCount} evenly spaced indexes among the last {@code tailSize} of {@code size}, last first. */
    static IntStream selectFromTail(int size, int tailSize, int maxCount) {
        int count = Math.min(maxCount, tailSize);
        return IntStream.range(0, count).map(i -> size - 1 - i * tailSize / count);
    }

    /**
     * Scores only the top of the list, and trains against a few samples each of evenly spaced neighbors from the rest.
     * This ranks as well as {@link FixedRanks} at a fraction of the cost.
     *
     * @param maxScored the maximum number of scored neighbors; at most half of the list is scored
     * @param maxWords the maximum number of neighbors that supply negative examples
     * @param maxSamples the maximum number of negative examples, divided equally among those neighbors
     */
    record Tail(int maxScored, int maxWords, int maxSamples) implements NegativeSelection {
        @Override
        public List<FeatureVectors> selectNegatives(List<FeatureVectors> neighbors) {
            if (neighbors.size() < 2) {
                return List.of();
            }
            int tailSize = neighbors.size() - getScoredCount(neighbors.size());
            int samplesPerWord = maxSamples / Math.min(maxWords, tailSize);
            return selectFromTail(neighbors.size(), tailSize, maxWords)
                    .mapToObj(neighbors::get)
                    .map(samples -> samples.filter(sample -> sample < samplesPerWord))
                    .toList();
        }

        @Override
        public boolean isScored(int index, int neighborCount) {
            return index < getScoredCount(neighborCount);
        }

        private int getScoredCount(int neighborCount) {
            return Math.min(maxScored, neighborCount / 2);
        }
    }
}
