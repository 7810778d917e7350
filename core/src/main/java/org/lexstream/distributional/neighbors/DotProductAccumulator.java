package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.distributional.weighting.PpmiWeighter;

/**
 * Accumulates the dot products of one word with every slot of an {@link InvertedIndex}. Sums are ints so that the loops
 * vectorize. A word's contexts are split into runs that cannot overflow an int, and completed runs are added up as
 * doubles; both representations are exact.
 */
final class DotProductAccumulator {
    /** Extracts the weight from a posting, and equals the maximum weight. */
    static final int WEIGHT_MASK = (1 << PpmiWeighter.WEIGHT_BITS) - 1;
    /** The maximum sum of the query word's weights in one run. */
    static final int MAX_RUN_WEIGHT = Integer.MAX_VALUE / WEIGHT_MASK;

    private static final int INTS_PER_CACHE_LINE = 16;

    private int[] sums = new int[0];
    private int[] upperSums = new int[0];
    private double[] previousRunSums = new double[0];
    private boolean hasPreviousRuns;
    private int slotCount;

    /** Keeps the compiler from removing the loads of {@link #prefetchPostings}. */
    @SuppressWarnings("unused")
    private int prefetchSum;

    /** Starts a run. The sums of earlier runs are discarded if {@code isFirstRun}, and kept otherwise. */
    void startRun(int slotCount, boolean isFirstRun) {
        if (sums.length <= slotCount) {
            sums = new int[slotCount + slotCount / 2 + 1];
            upperSums = new int[sums.length];
            previousRunSums = new double[sums.length];
        }
        if (!isFirstRun) {
            for (int slot = 0; slot < slotCount; slot++) {
                previousRunSums[slot] = getDotProduct(slot);
            }
        }
        this.slotCount = slotCount;
        hasPreviousRuns = !isFirstRun;
        Arrays.fill(sums, 0, slotCount, 0);
    }

    /**
     * Adds dense columns of equal length, each multiplied by its element of {@code weights}. Must be called once in each
     * run, before {@link #addPostings}, because it overwrites the sums of the upper half of the slots.
     */
    void addColumns(List<int[]> columns, IntList weights) {
        int length = columns.isEmpty() ? 0 : columns.getFirst().length;
        Arrays.fill(upperSums, 0, length, 0);
        for (int first = 0; first < columns.size(); first += 2) {
            // An odd last column is paired with itself at weight 0.
            int second = Math.min(first + 1, columns.size() - 1);
            int secondWeight = second == first ? 0 : weights.getInt(second);
            addColumnPair(
                    weights.getInt(first), columns.get(first), secondWeight, columns.get(second), sums, upperSums);
        }
        System.arraycopy(upperSums, 0, sums, length, length);
    }

    private static void addColumnPair(
            int firstWeight, int[] first, int secondWeight, int[] second, int[] lower, int[] upper) {
        for (int i = 0; i < first.length; i++) {
            lower[i] += firstWeight * (first[i] & 0xFFFF) + secondWeight * (second[i] & 0xFFFF);
            upper[i] += firstWeight * (first[i] >>> 16) + secondWeight * (second[i] >>> 16);
        }
    }

    /** Loads the cache lines that {@link #addPostings} will read. Unlike there, the cache misses of many lists overlap. */
    void prefetchPostings(int[] postings, int first, int last) {
        int sum = 0;
        for (int i = first; i <= last; i += INTS_PER_CACHE_LINE) {
            sum += postings[i];
        }
        prefetchSum += sum;
    }

    /** Adds the postings from index {@code first} to index {@code last} inclusive, multiplied by {@code weight}. */
    void addPostings(int weight, int[] postings, int first, int last) {
        int[] runSums = sums;
        for (int i = first; i <= last; i++) {
            runSums[postings[i] >>> PpmiWeighter.WEIGHT_BITS] += weight * (postings[i] & WEIGHT_MASK);
        }
    }

    /** Adds the cosine with each slot, multiplied by {@code weight}, to {@code totals}. */
    void addCosines(double weight, double entryInverseNorm, double[] inverseNorms, double[] totals) {

        if (hasPreviousRuns) {
            for (int slot = 0; slot < slotCount; slot++) {
                totals[slot] += weight * (getDotProduct(slot) * (entryInverseNorm * inverseNorms[slot]));
            }
            return;
        }
        // The same sum in a form that vectorizes.
        int[] runSums = sums;
        for (int slot = 0; slot < slotCount; slot++) {
            totals[slot] += weight * (runSums[slot] * (entryInverseNorm * inverseNorms[slot]));
        }
    }

    double getDotProduct(int slot) {
        return hasPreviousRuns ? previousRunSums[slot] + sums[slot] : sums[slot];
    }
}
