package org.lexstream.ranking.features;

import java.util.Arrays;
import java.util.List;

/**
 * A perceptron with one hidden layer of rectified units and a direct linear term. It scores all candidates of a list at
 * once. Immutable.
 *
 * @param rows the coefficients of the linear term, then those of each hidden unit. A row is an output weight, a bias, one
 *     weight for each entry input, and one for each candidate input
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record ScoringNetwork(double[][] rows) {
    /** The index in a row of the first input weight. */
    public static final int FIRST_WEIGHT = 2;

    /** The number of inputs that one vectorized loop adds. The lists are short, so each loop's overhead counts. */
    private static final int INPUTS_PER_LOOP = 4;

    /**
     * Returns the scores of {@code candidateCount} candidates.
     *
     * @param entryInputs the inputs that all candidates share
     * @param candidateInputs for each further input, its value for each candidate. If an array is shorter than the list,
     *     the inputs at its last index apply to all remaining candidates
     */
    public double[] computeScores(double[] entryInputs, List<double[]> candidateInputs, int candidateCount) {
        int inputCount = entryInputs.length + candidateInputs.size();
        if (rows[0].length != FIRST_WEIGHT + inputCount) {
            throw new IllegalArgumentException("the network has %d inputs but got %d; train it again"
                    .formatted(rows[0].length - FIRST_WEIGHT, inputCount));
        }
        double[][] inputs = candidateInputs.toArray(double[][]::new);
        int distinctCount = candidateCount;
        for (double[] input : inputs) {
            distinctCount = Math.min(distinctCount, input.length);
        }
        double[] scores = new double[candidateCount];
        double[] activations = new double[distinctCount];
        for (int unit = 0; unit < rows.length; unit++) {
            computeActivations(rows[unit], entryInputs, inputs, activations);
            addClamped(rows[unit][0], activations, unit == 0 ? Double.NEGATIVE_INFINITY : 0, scores);
        }
        if (distinctCount < candidateCount) {
            Arrays.fill(scores, distinctCount, candidateCount, scores[distinctCount - 1]);
        }
        return scores;
    }

    private static void computeActivations(
            double[] row, double[] entryInputs, double[][] inputs, double[] activations) {
        double bias = row[1];
        for (int input = 0; input < entryInputs.length; input++) {
            bias += row[FIRST_WEIGHT + input] * entryInputs[input];
        }
        Arrays.fill(activations, bias);
        int firstWeight = FIRST_WEIGHT + entryInputs.length;
        for (int input = 0; input < inputs.length; input += INPUTS_PER_LOOP) {
            addInputs(row, firstWeight + input, inputs, input, activations);
        }
    }

    /** Adds the inputs from index {@code first}, weighted by {@code row} from index {@code weight}, to {@code sums}. */
    private static void addInputs(double[] row, int weight, double[][] inputs, int first, double[] sums) {
        // Past the last input, that input is repeated with weight 0.
        int last = inputs.length - 1;
        double[] a = inputs[first];
        double[] b = inputs[Math.min(first + 1, last)];
        double[] c = inputs[Math.min(first + 2, last)];
        double[] d = inputs[Math.min(first + 3, last)];
        double weightA = row[weight];
        double weightB = first + 1 <= last ? row[weight + 1] : 0;
        double weightC = first + 2 <= last ? row[weight + 2] : 0;
        double weightD = first + 3 <= last ? row[weight + 3] : 0;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (weightA * a[i] + weightB * b[i]) + (weightC * c[i] + weightD * d[i]);
        }
    }

    private static void addClamped(double factor, double[] values, double minValue, double[] sums) {
        for (int i = 0; i < values.length; i++) {
            sums[i] += factor * Math.max(minValue, values[i]);
        }
    }
}
