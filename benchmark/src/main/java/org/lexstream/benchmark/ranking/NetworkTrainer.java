package org.lexstream.benchmark.ranking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.lexstream.ranking.features.ScoringNetwork;

/**
 * Fits {@link ScoringNetwork}s whose scores are summed, by Adam on a listwise softmax loss. Most of the loss rewards a correct first
 * neighbor, and the rest every correct neighbor. Training is deterministic.
 */
final class NetworkTrainer {
    /** The share of the loss that depends on the first neighbor alone. */
    private static final double FIRST_NEIGHBOR_SHARE = 0.8;

    private static final int EPOCH_COUNT = 8;
    private static final int BATCH_SIZE = 32;
    private static final double LEARNING_RATE = 0.015;
    private static final double WEIGHT_DECAY = 1e-3;
    /** The probability of leaving a network out of an example, so that any subset of them ranks well. */
    private static final double DROPOUT_RATE = 0.08;

    /**
     * One entry's candidates.
     *
     * @param baseScores the scores to which those of the networks are added
     * @param isWordNetSynonym the candidates that {@link #synonymFreeShare} of the loss ignores
     * @param inputs by network, input and candidate. An entry input has a single value
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Example(float[] baseScores, boolean[] isCorrect, boolean[] isWordNetSynonym, float[][][] inputs) {}

    private final List<Example> examples;
    private final double logitScale;

    /** The share of the loss that is computed without the entry's WordNet synonyms, which a dictionary makes easy. */
    private final double synonymFreeShare;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<TrainableNetwork> networks = new ArrayList<>();

    /** Standardizes the inputs of {@code examples} in place. A score times {@code logitScale} is a logit. */
    NetworkTrainer(List<Example> examples, int hiddenUnitCount, double logitScale, double synonymFreeShare) {
        this.synonymFreeShare = synonymFreeShare;
        this.examples = new ArrayList<>(examples);
        this.logitScale = logitScale;
        for (int i = 0; i < examples.getFirst().inputs().length; i++) {
            int network = i;
            networks.add(new TrainableNetwork(
                    examples.stream().map(example -> example.inputs()[network]).toList(), hiddenUnitCount, random));
        }
    }

    List<ScoringNetwork> trainNetworks() {
        int stepCount = EPOCH_COUNT * Math.ceilDiv(examples.size(), BATCH_SIZE);
        int step = 0;
        for (int epoch = 0; epoch < EPOCH_COUNT; epoch++) {
            Collections.shuffle(examples, random);
            for (int start = 0; start < examples.size(); start += BATCH_SIZE) {
                examples.subList(start, Math.min(examples.size(), start + BATCH_SIZE))
                        .forEach(this::addGradients);
                double rate = LEARNING_RATE * (stepCount - step) / stepCount;
                step++;
                for (TrainableNetwork network : networks) {
                    network.applyGradients(step, rate, WEIGHT_DECAY);
                }
            }
        }
        return networks.stream()
                .map(network -> network.toScoringNetwork(1 / logitScale))
                .toList();
    }

    private void addGradients(Example example) {
        float[] logits = new float[example.baseScores().length];
        for (int i = 0; i < logits.length; i++) {
            logits[i] = (float) (logitScale * example.baseScores()[i]);
        }
        int[] active = IntStream.range(0, networks.size())
                .filter(_ -> networks.size() == 1 || random.nextDouble() >= DROPOUT_RATE)
                .toArray();
        for (int network : active) {
            networks.get(network).addOutputs(example.inputs()[network], logits);
        }
        double[] masses = computeMasses(logits);
        float[] gradient = new float[logits.length];
        addLossGradient(masses, example.isCorrect(), new boolean[logits.length], 1 - synonymFreeShare, gradient);
        addLossGradient(masses, example.isCorrect(), example.isWordNetSynonym(), synonymFreeShare, gradient);
        for (int network : active) {
            networks.get(network).addGradients(example.inputs()[network], gradient);
        }
    }

    private static double[] computeMasses(float[] logits) {
        double maxLogit = IntStream.range(0, logits.length)
                .mapToDouble(i -> logits[i])
                .max()
                .orElseThrow();
        return IntStream.range(0, logits.length)
                .mapToDouble(i -> StrictMath.exp(logits[i] - maxLogit))
                .toArray();
    }

    /** Adds {@code share} times the gradient of the loss over the candidates that are not ignored to {@code gradient}. */
    private static void addLossGradient(
            double[] masses, boolean[] isCorrect, boolean[] isIgnored, double share, float[] gradient) {
        double totalMass = 0;
        double correctMass = 0;
        int correctCount = 0;
        for (int i = 0; i < masses.length; i++) {
            if (!isIgnored[i]) {
                totalMass += masses[i];
                correctMass += isCorrect[i] ? masses[i] : 0;
                correctCount += isCorrect[i] ? 1 : 0;
            }
        }
        for (int i = 0; i < masses.length && correctCount > 0; i++) {
            if (!isIgnored[i]) {
                double target = isCorrect[i]
                        ? FIRST_NEIGHBOR_SHARE * masses[i] / correctMass + (1 - FIRST_NEIGHBOR_SHARE) / correctCount
                        : 0;
                gradient[i] += (float) (share * (masses[i] / totalMass - target) / BATCH_SIZE);
            }
        }
    }
}
