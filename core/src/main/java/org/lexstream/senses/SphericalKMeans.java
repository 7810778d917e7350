package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.distributional.embeddings.DenseVectors;

/**
 * A partition of unit vectors into clusters, each vector with the centroid of the highest cosine. It starts as one
 * cluster, and has no random choice. Clusters are numbered consecutively and are never empty. Not thread-safe.
 */
final class SphericalKMeans {
    private static final int POWER_ITERATION_COUNT = 3;

    private final float[][] rows;

    /** The transpose of {@link #rows}, over which the dot products with one centroid are SIMD loops. */
    private final float[][] columns;

    private final int[] labels;
    private final List<float[]> sums = new ArrayList<>();
    private final IntArrayList sizes = new IntArrayList();

    /** Keeps a reference to {@code rows}, which must not be empty. */
    SphericalKMeans(float[][] rows) {
        this.rows = rows;
        columns = new float[rows[0].length][rows.length];
        labels = new int[rows.length];
        float[] sum = new float[columns.length];
        for (int row = 0; row < rows.length; row++) {
            DenseVectors.addScaled(sum, rows[row], 1);
            for (int column = 0; column < columns.length; column++) {
                columns[column][row] = rows[row][column];
            }
        }
        sums.add(sum);
        sizes.add(rows.length);
    }

    int getClusterCount() {
        return sums.size();
    }

    /** Returns the cluster of each vector. The array is live and must not be modified. */
    int[] getLabels() {
        return labels;
    }

    int getSize(int cluster) {
        return sizes.getInt(cluster);
    }

    /** Returns the sum of the vectors of {@code cluster}, which must not be modified. */
    float[] getSum(int cluster) {
        return sums.get(cluster);
    }

    /** Divides {@code cluster} at its mean, across its direction of greatest variance. */
    void split(int cluster) {
        float[] mean = getSum(cluster).clone();
        DenseVectors.scale(mean, 1f / getSize(cluster));
        float[] direction = DenseVectors.createRandomSigns(new long[] {getClusterCount()}, mean.length)[0];
        for (int iteration = 0; iteration < POWER_ITERATION_COUNT; iteration++) {
            float[] projections = computeDotProducts(direction);
            float meanProjection = DenseVectors.dot(mean, direction);
            direction = new float[mean.length];
            for (int row = 0; row < rows.length; row++) {
                if (labels[row] == cluster) {
                    DenseVectors.addScaled(direction, rows[row], projections[row] - meanProjection);
                }
            }
            DenseVectors.normalize(direction);
        }
        float[] projections = computeDotProducts(direction);
        float meanProjection = DenseVectors.dot(mean, direction);
        sums.add(new float[mean.length]);
        sizes.add(0);
        for (int row = 0; row < rows.length; row++) {
            if (labels[row] == cluster && projections[row] > meanProjection) {
                moveRow(row, getClusterCount() - 1);
            }
        }
        removeEmptyClusters();
    }

    /** Moves all vectors of {@code source} to {@code target}, and renumbers the clusters. */
    void merge(int source, int target) {
        DenseVectors.addScaled(getSum(target), getSum(source), 1);
        sizes.set(target, getSize(target) + sizes.set(source, 0));
        for (int row = 0; row < rows.length; row++) {
            labels[row] = labels[row] == source ? target : labels[row];
        }
        removeEmptyClusters();
    }

    /** Moves each vector to its closest centroid, {@code iterationCount} times. */
    void reassign(int iterationCount) {
        for (int iteration = 0; iteration < iterationCount && getClusterCount() > 1; iteration++) {
            float[][] cosines = new float[getClusterCount()][];
            Arrays.setAll(cosines, this::computeCosines);
            for (int row = 0; row < rows.length; row++) {
                int best = labels[row];
                for (int cluster = 0; cluster < cosines.length; cluster++) {
                    best = cosines[cluster][row] > cosines[best][row] ? cluster : best;
                }
                if (best != labels[row]) {
                    moveRow(row, best);
                }
            }
            removeEmptyClusters();
        }
    }

    /** Returns the cosine of every vector with the centroid of {@code cluster}. */
    float[] computeCosines(int cluster) {
        float[] centroid = getSum(cluster).clone();
        DenseVectors.normalize(centroid);
        return computeDotProducts(centroid);
    }

    private float[] computeDotProducts(float[] vector) {
        return DenseVectors.multiply(vector, columns);
    }

    private void moveRow(int row, int cluster) {
        DenseVectors.addScaled(getSum(labels[row]), rows[row], -1);
        DenseVectors.addScaled(getSum(cluster), rows[row], 1);
        sizes.elements()[labels[row]]--;
        sizes.elements()[cluster]++;
        labels[row] = cluster;
    }

    private void removeEmptyClusters() {
        for (int cluster = getClusterCount() - 1; cluster >= 0; cluster--) {
            if (getSize(cluster) == 0) {
                sums.remove(cluster);
                sizes.removeInt(cluster);
                for (int row = 0; row < labels.length; row++) {
                    labels[row] -= labels[row] > cluster ? 1 : 0;
                }
            }
        }
    }
}
