package org.lexstream.distributional.classifier;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A linear SVM that separates an entry's occurrences from those of other words (Ferret 2015, section 4.1). One instance
 * is retrained for each entry and reuses its arrays; no model is stored. Features are indexed in order of first
 * appearance in the examples, so the model depends only on their content. Not thread-safe.
 */
final class WordClassifier {
    static {
        Linear.disableDebugOutput();
    }

    private final double cost;
    private final double tolerance;
    /** The liblinear node of each feature index. All values are 1, so examples share the nodes. */
    private final List<Feature> nodes = new ArrayList<>();
    /** The hash table slot of each feature index. */
    private final IntArrayList usedSlots = new IntArrayList();

    // An open-addressing table from feature hash to feature index and weight. An empty slot has key 0 and weight 0.
    private int[] keys = new int[0];
    private int[] featureIndexes = new int[0];
    private float[] weights = new float[0];
    private int slotMask;

    WordClassifier(double cost, double tolerance) {
        this.cost = cost;
        this.tolerance = tolerance;
    }

    /** Replaces the model. */
    void train(FeatureVectors positives, List<FeatureVectors> negatives) {
        List<FeatureVectors> groups = new ArrayList<>(negatives);
        groups.addFirst(positives);
        resetTable(groups.stream().mapToInt(group -> group.features().length).sum());
        Problem problem = createProblem(groups, positives.size());
        if (problem.l == 0) {
            return;
        }
        // A Parameter holds the solver's random generator, so training is deterministic only with a new one.
        Model model = Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC_DUAL, cost, tolerance));
        double[] modelWeights = model.getFeatureWeights();
        int sign = model.getLabels()[0];
        for (int index = 0; index < usedSlots.size(); index++) {
            weights[usedSlots.getInt(index)] = (float) (sign * modelWeights[index]);
        }
    }

    /** Returns the number of {@code samples} that the model classifies as positive. */
    int countPositives(FeatureVectors samples) {
        int[] features = samples.features();
        int positiveCount = 0;
        int start = 0;
        for (int end : samples.ends()) {
            float margin = 0;
            for (int i = start; i < end; i++) {
                margin += weights[findSlot(features[i])];
            }
            positiveCount += margin > 0 ? 1 : 0;
            start = end;
        }
        return positiveCount;
    }

    /** Builds liblinear's input, in which the first {@code positiveCount} examples are positive. */
    private Problem createProblem(List<FeatureVectors> groups, int positiveCount) {
        Problem problem = new Problem();
        problem.l = groups.stream().mapToInt(FeatureVectors::size).sum();
        problem.x = new Feature[problem.l][];
        problem.y = new double[problem.l];
        problem.bias = -1;
        int row = 0;
        for (FeatureVectors group : groups) {
            for (int sample = 0; sample < group.size(); sample++) {
                problem.y[row] = row < positiveCount ? 1 : -1;
                problem.x[row] = createExample(group, sample);
                row++;
            }
        }
        problem.n = usedSlots.size();
        return problem;
    }

    /** Returns a sample's nodes in ascending order of index and without duplicates, as liblinear requires. */
    private Feature[] createExample(FeatureVectors samples, int sample) {
        int[] indexes = Arrays.copyOfRange(samples.features(), samples.getStart(sample), samples.ends()[sample]);
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = internFeature(indexes[i]);
        }
        Arrays.sort(indexes);
        Feature[] example = new Feature[indexes.length];
        int size = 0;
        for (int i = 0; i < indexes.length; i++) {
            if (i == 0 || indexes[i] != indexes[i - 1]) {
                example[size++] = nodes.get(indexes[i]);
            }
        }
        return size == example.length ? example : Arrays.copyOf(example, size);
    }

    private int internFeature(int feature) {
        int slot = findSlot(feature);
        if (keys[slot] == 0) {
            keys[slot] = feature;
            featureIndexes[slot] = usedSlots.size();
            usedSlots.add(slot);
            if (nodes.size() < usedSlots.size()) {
                nodes.add(new FeatureNode(usedSlots.size(), 1));
            }
        }
        return featureIndexes[slot];
    }

    /** Returns the slot that holds {@code feature}, or the empty slot where it belongs. */
    private int findSlot(int feature) {
        int slot = feature & slotMask;
        // The product is 0 for a match and for an empty slot: one branch, which the low load factor makes predictable.
        while ((long) keys[slot] * (keys[slot] ^ feature) != 0) {
            slot = (slot + 1) & slotMask;
        }
        return slot;
    }

    /** Empties the table and sizes it for a load factor below 1/4. */
    private void resetTable(int maxFeatureCount) {
        usedSlots.forEach(slot -> {
            keys[slot] = 0;
            weights[slot] = 0;
        });
        usedSlots.clear();
        int capacity = 8 * Integer.highestOneBit(maxFeatureCount | 1);
        slotMask = capacity - 1;
        if (keys.length < capacity) {
            keys = new int[capacity];
            featureIndexes = new int[capacity];
            weights = new float[capacity];
        }
    }
}
