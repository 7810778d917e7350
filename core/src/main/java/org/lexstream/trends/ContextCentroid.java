package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.KthSelector;

/** A sparse unit vector of at most {@link #MAX_CONTEXTS} contexts, sorted by descending weight. */
record ContextCentroid(int[] contextIds, double[] weights) {
    private static final int MAX_CONTEXTS = 100;

    /** Keeps the largest positive {@code weights} and normalizes them. Ties keep their order in {@code contextIds}. */
    static ContextCentroid fromTopWeights(int[] contextIds, double[] weights) {
        double threshold = findKthLargest(weights, MAX_CONTEXTS);
        int[] indexes = IntStream.range(0, contextIds.length)
                .filter(i -> weights[i] > 0 && weights[i] >= threshold)
                .toArray();
        IntArrays.stableSort(indexes, (left, right) -> Double.compare(weights[right], weights[left]));
        int[] topIndexes = Arrays.copyOf(indexes, Math.min(MAX_CONTEXTS, indexes.length));
        double norm = Math.sqrt(Arrays.stream(topIndexes)
                .mapToDouble(i -> weights[i] * weights[i])
                .sum());
        return new ContextCentroid(
                Arrays.stream(topIndexes).map(i -> contextIds[i]).toArray(),
                Arrays.stream(topIndexes).mapToDouble(i -> weights[i] / norm).toArray());
    }

    /** Returns the {@code rank}th largest of {@code values}, or 0 if there are not more than that many. */
    static double findKthLargest(double[] values, int rank) {
        return values.length <= rank ? 0 : new KthSelector().select(values.clone(), null, values.length - rank);
    }

    /** Writes each weight to {@code dense} at its context id. */
    void scatterInto(double[] dense) {
        for (int i = 0; i < contextIds.length; i++) {
            dense[contextIds[i]] = weights[i];
        }
    }

    /** Resets the elements that {@link #scatterInto} wrote to 0. */
    void clearFrom(double[] dense) {
        for (int contextId : contextIds) {
            dense[contextId] = 0;
        }
    }
}
