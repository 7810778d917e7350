package org.lexstream.benchmark.ranking;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.lexstream.ranking.features.ScoringNetwork;

/** The parameters of a {@link ScoringNetwork} over standardized inputs, with their gradients and Adam's moments. */
final class TrainableNetwork {
    private static final int FIRST_WEIGHT = ScoringNetwork.FIRST_WEIGHT;
    private static final double MEAN_DECAY = 0.9;
    private static final double VARIANCE_DECAY = 0.99;

    private final double[] inputMeans;
    private final double[] inputDeviations;
    private final double[][] rows;
    private final double[][] gradients;
    private final double[][] gradientMeans;
    private final double[][] gradientVariances;
    /** By unit and candidate, from the last call of {@link #addOutputs}. */
    private final float[][] activations;

    /** Standardizes {@code inputs}, which are given by example, input and candidate, in place. */
    TrainableNetwork(List<float[][]> inputs, int hiddenUnitCount, SplittableRandom random) {
        int inputCount = inputs.getFirst().length;
        inputMeans = new double[inputCount];
        inputDeviations = new double[inputCount];
        for (int input = 0; input < inputCount; input++) {
            standardizeInput(inputs, input);
        }
        rows = new double[hiddenUnitCount + 1][FIRST_WEIGHT + inputCount];
        gradients = new double[rows.length][rows[0].length];
        gradientMeans = new double[rows.length][rows[0].length];
        gradientVariances = new double[rows.length][rows[0].length];
        activations = new float[rows.length][];
        rows[0][0] = 1;
        for (int unit = 1; unit < rows.length; unit++) {
            rows[unit][0] = 0.1 * random.nextGaussian();
            for (int input = 0; input < inputCount; input++) {
                rows[unit][FIRST_WEIGHT + input] = random.nextGaussian() / Math.sqrt(inputCount);
            }
        }
    }

    private void standardizeInput(List<float[][]> inputs, int input) {
        double sum = 0;
        double squareSum = 0;
        long count = 0;
        for (float[][] example : inputs) {
            for (float value : example[input]) {
                sum += value;
                squareSum += (double) value * value;
                count++;
            }
        }
        double mean = sum / (double) count;
        inputMeans[input] = mean;
        inputDeviations[input] = Math.sqrt(Math.max(0, squareSum / (double) count - mean * mean)) + 1e-4;
        for (float[][] example : inputs) {
            float[] values = example[input];
            for (int i = 0; i < values.length; i++) {
                values[i] = (float) ((values[i] - mean) / inputDeviations[input]);
            }
        }
    }

    void addOutputs(float[][] inputs, float[] outputs) {
        for (int unit = 0; unit < rows.length; unit++) {
            float[] sums = new float[outputs.length];
            double bias = rows[unit][1];
            for (int input = 0; input < inputs.length; input++) {
                float weight = (float) rows[unit][FIRST_WEIGHT + input];
                float[] values = inputs[input];
                if (values.length == 1) {
                    bias += weight * values[0];
                } else {
                    for (int i = 0; i < sums.length; i++) {
                        sums[i] += weight * values[i];
                    }
                }
            }
            for (int i = 0; i < sums.length; i++) {
                sums[i] = (float) (unit == 0 ? sums[i] + bias : Math.max(0, sums[i] + bias));
                outputs[i] += (float) (rows[unit][0] * sums[i]);
            }
            activations[unit] = sums;
        }
    }

    /** Back-propagates {@code outputGradient} through the last call of {@link #addOutputs}. */
    void addGradients(float[][] inputs, float[] outputGradient) {
        float[] deltas = new float[outputGradient.length];
        for (int unit = 0; unit < rows.length; unit++) {
            double deltaSum = 0;
            for (int i = 0; i < deltas.length; i++) {
                deltas[i] = unit == 0 || activations[unit][i] > 0 ? (float) rows[unit][0] * outputGradient[i] : 0;
                deltaSum += deltas[i];
            }
            gradients[unit][0] += computeDotProduct(outputGradient, activations[unit]);
            gradients[unit][1] += deltaSum;
            for (int input = 0; input < inputs.length; input++) {
                gradients[unit][FIRST_WEIGHT + input] += inputs[input].length == 1
                        ? deltaSum * inputs[input][0]
                        : computeDotProduct(deltas, inputs[input]);
            }
        }
    }

    private static float computeDotProduct(float[] first, float[] second) {
        float sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }

    /** Makes the one-based {@code step} of Adam, and clears the gradients. The linear term's output weight stays 1. */
    void applyGradients(int step, double learningRate, double weightDecay) {
        double meanCorrection = 1 - StrictMath.pow(MEAN_DECAY, step);
        double varianceCorrection = 1 - StrictMath.pow(VARIANCE_DECAY, step);
        for (int unit = 0; unit < rows.length; unit++) {
            for (int i = unit == 0 ? 1 : 0; i < rows[unit].length; i++) {
                double gradient = gradients[unit][i] + weightDecay * rows[unit][i];
                gradientMeans[unit][i] += (1 - MEAN_DECAY) * (gradient - gradientMeans[unit][i]);
                gradientVariances[unit][i] += (1 - VARIANCE_DECAY) * (gradient * gradient - gradientVariances[unit][i]);
                rows[unit][i] -= learningRate
                        * gradientMeans[unit][i]
                        / meanCorrection
                        / (Math.sqrt(gradientVariances[unit][i] / varianceCorrection) + 1e-8);
            }
            Arrays.fill(gradients[unit], 0);
        }
    }

    /** Returns the network over the original inputs, with its output multiplied by {@code outputScale}. */
    ScoringNetwork toScoringNetwork(double outputScale) {
        double[][] result = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
        for (double[] row : result) {
            row[0] *= outputScale;
            for (int input = 0; input < inputMeans.length; input++) {
                row[FIRST_WEIGHT + input] /= inputDeviations[input];
                row[1] -= row[FIRST_WEIGHT + input] * inputMeans[input];
            }
        }
        return new ScoringNetwork(result);
    }
}
