package org.lexstream.senses;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.lexstream.distributional.embeddings.DenseVectors;

/**
 * Linear discriminant analysis of centered vectors: finds the projection that whitens the variation within classes and
 * keeps the directions in which their means differ most. Not thread-safe.
 */
final class DiscriminantAnalysis {
    /** The share of the mean variance that is added in every direction, so that none is magnified without limit. */
    private static final double REGULARIZATION = 0.2;

    private static final int ITERATION_COUNT = 6;

    /** The sum of the outer products of the deviations from the class means. */
    private final float[][] withinScatter;

    private final List<float[]> means = new ArrayList<>();

    DiscriminantAnalysis(int dimensionCount) {
        withinScatter = new float[dimensionCount][dimensionCount];
    }

    /** Adds the vectors of one class, and overwrites them. */
    void addClass(float[][] vectors) {
        float[] mean = new float[withinScatter.length];
        for (float[] vector : vectors) {
            DenseVectors.addScaled(mean, vector, 1f / vectors.length);
        }
        means.add(mean);
        for (float[] vector : vectors) {
            DenseVectors.addScaled(vector, mean, -1);
            addOuterProduct(withinScatter, vector);
        }
    }

    /** Returns a matrix with one row for each input dimension and {@code outputCount} columns. */
    float[][] computeProjection(int outputCount) {
        float[][] whitening = DenseVectors.computeWhitening(regularizeScatter());
        float[][] betweenScatter = new float[whitening.length][whitening.length];
        means.forEach(mean -> addOuterProduct(betweenScatter, DenseVectors.multiply(mean, whitening)));
        float[][] directions = DenseVectors.createRandomSigns(
                LongStream.range(0, whitening.length).toArray(), outputCount);
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            directions = multiplyMatrices(betweenScatter, directions);
            DenseVectors.orthonormalizeColumns(directions);
        }
        return multiplyMatrices(whitening, directions);
    }

    private double[][] regularizeScatter() {
        double meanVariance = 0;
        for (int row = 0; row < withinScatter.length; row++) {
            meanVariance += (double) withinScatter[row][row] / withinScatter.length;
        }
        double[][] scatter = new double[withinScatter.length][withinScatter.length];
        for (int row = 0; row < scatter.length; row++) {
            float[] source = withinScatter[row];
            Arrays.setAll(scatter[row], column -> source[column]);
            scatter[row][row] += REGULARIZATION * meanVariance;
        }
        return scatter;
    }

    private static void addOuterProduct(float[][] matrix, float[] vector) {
        for (int row = 0; row < vector.length; row++) {
            DenseVectors.addScaled(matrix[row], vector, vector[row]);
        }
    }

    private static float[][] multiplyMatrices(float[][] left, float[][] right) {
        return Arrays.stream(left).map(row -> DenseVectors.multiply(row, right)).toArray(float[][]::new);
    }
}
