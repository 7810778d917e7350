package org.lexstream.distributional.fusion;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Implements each {@link FusionMethod} (Ferret 2015, section 5.3). A ranking is an array with one score for each
 * candidate, where higher is better. Ties are broken in favor of the lower index.
 */
public final class RankFusion {
    /** The constant k of reciprocal rank fusion, from Cormack et al. (2009). */
    private static final int RRF_CONSTANT = 60;

    private RankFusion() {}

    /** Returns each candidate's fused score, from 0 to 1. Requires at least one ranking, and equal lengths. */
    public static double[] fuse(FusionMethod method, List<double[]> rankings) {
        return switch (method) {
            case COMBSUM -> fuseByCombSum(rankings);
            case RRF -> fuseByReciprocalRank(rankings);
            case BORDA -> fuseByBorda(rankings);
            case CONDORCET ->
                fuseByCondorcet(rankings.stream().map(RankFusion::computeRanks).toArray(int[][]::new));
        };
    }

    /** Returns the candidate indexes in descending order of score. */
    public static int[] sortByScore(double[] scores) {
        int[] order = new int[scores.length];
        Arrays.setAll(order, i -> i);
        IntArrays.mergeSort(order, (left, right) -> Double.compare(scores[right], scores[left]));
        return order;
    }

    /** Returns each candidate's zero-based rank. */
    private static int[] computeRanks(double[] scores) {
        int[] order = sortByScore(scores);
        int[] ranks = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
        }
        return ranks;
    }

    /** Scales {@code scores} to the range from 0 to 1. Equal scores all become 1. */
    public static double[] normalizeMinMax(double[] scores) {
        double min = Arrays.stream(scores).min().orElse(0);
        double range = Arrays.stream(scores).max().orElse(0) - min;
        return Arrays.stream(scores)
                .map(score -> range == 0 ? 1 : (score - min) / range)
                .toArray();
    }

    /** CombSum: the mean of the scores after the paper's zero-one normalization. */
    private static double[] fuseByCombSum(List<double[]> rankings) {
        return computeMeans(rankings.stream().map(RankFusion::normalizeMinMax).toList());
    }

    /** Reciprocal rank fusion: the mean of 1 / (k + r) for the one-based rank r, scaled so that r = 1 gives 1. */
    private static double[] fuseByReciprocalRank(List<double[]> rankings) {
        return fuseByRank(rankings, rank -> (RRF_CONSTANT + 1.0) / (RRF_CONSTANT + 1 + rank));
    }

    /** Borda: the mean of the ranks counted from the end, divided by the number of candidates. */
    private static double[] fuseByBorda(List<double[]> rankings) {
        int size = rankings.getFirst().length;
        return fuseByRank(rankings, rank -> (size - rank) / (double) size);
    }

    private static double[] fuseByRank(List<double[]> rankings, IntToDoubleFunction rankToScore) {
        return computeMeans(rankings.stream()
                .map(scores -> Arrays.stream(computeRanks(scores))
                        .mapToDouble(rankToScore)
                        .toArray())
                .toList());
    }

    private static double[] computeMeans(List<double[]> rankings) {
        double[] means = new double[rankings.getFirst().length];
        for (int i = 0; i < means.length; i++) {
            for (double[] ranking : rankings) {
                means[i] += ranking[i];
            }
            means[i] /= rankings.size();
        }
        return means;
    }

    /** Condorcet: the number of pairwise comparisons won by majority; ties go to the candidate with fewer losses. */
    private static double[] fuseByCondorcet(int[][] rankings) {
        int size = rankings[0].length;
        double[] scores = new double[size];
        for (int candidate = 0; candidate < size; candidate++) {
            int wins = 0;
            int losses = 0;
            for (int opponent = 0; opponent < size; opponent++) {
                int margin = 0;
                for (int[] ranks : rankings) {
                    margin += Integer.signum(ranks[opponent] - ranks[candidate]);
                }
                wins += margin > 0 ? 1 : 0;
                losses += margin < 0 ? 1 : 0;
            }
            scores[candidate] = (wins + (size - losses) / (double) size) / size;
        }
        return scores;
    }
}
