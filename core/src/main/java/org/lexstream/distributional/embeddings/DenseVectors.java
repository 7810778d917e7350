package org.lexstream.distributional.embeddings;

import java.util.Arrays;
import org.lexstream.io.Hashes;

/** Arithmetic on dense vectors, in a fixed order of summation. A matrix is an array of rows. */
public final class DenseVectors {
    /** A column that keeps less than this fraction of its squared norm depends on the earlier columns. */
    private static final double MIN_RESIDUAL_RATIO = 1e-6;

    private DenseVectors() {}

    /** Returns the index of the first of the highest {@code values}. */
    public static int findMaxIndex(float[] values) {
        int best = 0;
        for (int index = 1; index < values.length; index++) {
            best = values[index] > values[best] ? index : best;
        }
        return best;
    }

    /** Adds {@code source}, multiplied by {@code factor}, to {@code target}. */
    public static void addScaled(float[] target, float[] source, float factor) {
        for (int index = 0; index < target.length; index++) {
            target[index] += factor * source[index];
        }
    }

    public static void scale(float[] vector, float factor) {
        for (int index = 0; index < vector.length; index++) {
            vector[index] *= factor;
        }
    }

    /** Keeps four partial sums, since a single one would make each addition wait for the last. */
    public static float dot(float[] first, float[] second) {
        float sum0 = 0;
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        int index = 0;
        for (; index + 3 < first.length; index += 4) {
            sum0 += first[index] * second[index];
            sum1 += first[index + 1] * second[index + 1];
            sum2 += first[index + 2] * second[index + 2];
            sum3 += first[index + 3] * second[index + 3];
        }
        for (; index < first.length; index++) {
            sum0 += first[index] * second[index];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** Returns 0 if either vector is zero. */
    public static float computeCosine(float[] first, float[] second) {
        double normProduct = Math.sqrt((double) dot(first, first) * dot(second, second));
        return normProduct == 0 ? 0 : (float) (dot(first, second) / normProduct);
    }

    /** Returns the product of the row vector {@code vector} and {@code matrix}. */
    public static float[] multiply(float[] vector, float[][] matrix) {
        float[] product = new float[matrix[0].length];
        for (int row = 0; row < vector.length; row++) {
            addScaled(product, matrix[row], vector[row]);
        }
        return product;
    }

    /** Returns a matrix of 1 and -1 in which each row depends only on its element of {@code seeds}. */
    public static float[][] createRandomSigns(long[] seeds, int columnCount) {
        float[][] matrix = new float[seeds.length][columnCount];
        for (int row = 0; row < matrix.length; row++) {
            for (int column = 0; column < columnCount; column++) {
                matrix[row][column] = Hashes.mix(seeds[row], column) < 0 ? -1 : 1;
            }
        }
        return matrix;
    }

    /** Scales {@code vector} to length 1, unless it is zero. */
    public static void normalize(float[] vector) {
        double squaredNorm = 0;
        for (float value : vector) {
            squaredNorm += (double) value * value;
        }
        scale(vector, squaredNorm == 0 ? 0 : (float) (1 / Math.sqrt(squaredNorm)));
    }

    /** Makes the columns orthonormal by Cholesky QR. A column that depends on earlier ones becomes zero. */
    public static void orthonormalizeColumns(float[][] matrix) {
        divideByFactor(matrix, computeCholeskyFactor(computeGramMatrix(matrix)));
    }

    /** Returns the matrix W for which Wᵀ {@code scatter} W is the identity. Overwrites {@code scatter}. */
    public static float[][] computeWhitening(double[][] scatter) {
        float[][] matrix = new float[scatter.length][scatter.length];
        for (int row = 0; row < matrix.length; row++) {
            matrix[row][row] = 1;
        }
        divideByFactor(matrix, computeCholeskyFactor(scatter));
        return matrix;
    }

    /** Multiplies {@code matrix} by the inverse of the upper triangular {@code factor}, in place. */
    private static void divideByFactor(float[][] matrix, double[][] factor) {
        Arrays.stream(matrix).parallel().forEach(row -> {
            double[] residual = toDoubles(row);
            for (int column = 0; column < row.length; column++) {
                double value = factor[column][column] == 0 ? 0 : residual[column] / factor[column][column];
                row[column] = (float) value;
                addScaledFrom(column, residual, factor[column], -value);
            }
        });
    }

    /** Returns the upper triangle of the transpose of {@code matrix} times {@code matrix}. */
    private static double[][] computeGramMatrix(float[][] matrix) {
        double[][] gram = new double[matrix[0].length][matrix[0].length];
        for (float[] row : matrix) {
            double[] values = toDoubles(row);
            for (int column = 0; column < values.length; column++) {
                addScaledFrom(column, gram[column], values, values[column]);
            }
        }
        return gram;
    }

    /** Overwrites {@code gram} with the upper triangular R for which Rᵀ R equals it. */
    private static double[][] computeCholeskyFactor(double[][] gram) {
        for (int row = 0; row < gram.length; row++) {
            double squaredNorm = gram[row][row];
            for (int earlierRow = 0; earlierRow < row; earlierRow++) {
                addScaledFrom(row, gram[row], gram[earlierRow], -gram[earlierRow][row]);
            }
            double scale = gram[row][row] > MIN_RESIDUAL_RATIO * squaredNorm ? 1 / Math.sqrt(gram[row][row]) : 0;
            for (int column = row; column < gram.length; column++) {
                gram[row][column] *= scale;
            }
        }
        return gram;
    }

    private static void addScaledFrom(int start, double[] target, double[] source, double factor) {
        for (int index = start; index < target.length; index++) {
            target[index] += factor * source[index];
        }
    }

    private static double[] toDoubles(float[] vector) {
        double[] values = new double[vector.length];
        Arrays.setAll(values, index -> vector[index]);
        return values;
    }
}
