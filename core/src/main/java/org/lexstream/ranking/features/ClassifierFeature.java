package org.lexstream.ranking.features;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.distributional.classifier.NegativeSelection;
import org.lexstream.distributional.classifier.ProfileClassifier;
import org.lexstream.distributional.neighbors.IndexedWord;

/**
 * Favors a candidate that the entry's classifiers accept. The value is a graded form of the demotion in Ferret (2015),
 * section 4.2: the votes of the candidate's sentences in excess of the average.
 */
final class ClassifierFeature implements RankingFeature {
    private static final int MAX_SCORED = 60;
    private static final int MAX_NEGATIVES = 8;

    @Override
    public double[] computeValues(CandidateList candidates) {
        return candidates.getVotes().computeExcessVotes();
    }

    /**
     * The outputs of the {@link ProfileClassifier}, each as the square root of its ratio to the cosine, then the log
     * cosine, the log frequency and 1. All are 0 after the first {@link #MAX_SCORED} candidates.
     */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        int scoredCount = Math.min(MAX_SCORED, candidates.size());
        ProfileClassifier.Margins margins = ProfileClassifier.computeMargins(
                candidates.getMatcher(),
                candidates.getEntry(),
                selectNegatives(candidates),
                candidates.getWords().subList(0, scoredCount));
        double[] inverseCosines = new double[scoredCount];
        Arrays.setAll(inverseCosines, i -> 1.0 / candidates.getCosine(i));
        List<double[]> inputs = new ArrayList<>();
        for (double[][] group : List.of(margins.margins(), margins.discounts(), margins.overlaps())) {
            for (double[] outputs : group) {
                inputs.add(computeRootRatios(outputs, inverseCosines));
            }
        }
        double[] ones = new double[scoredCount];
        Arrays.fill(ones, 1);
        for (double[] values : List.of(candidates.getLogCosines(), candidates.getLogFrequencies(), ones)) {
            double[] input = Arrays.copyOf(values, scoredCount + 1);
            input[scoredCount] = 0;
            inputs.add(input);
        }
        return inputs;
    }

    /** The result has one more element, 0, which stands for the candidates that are not scored. */
    private static double[] computeRootRatios(double[] outputs, double[] inverseCosines) {
        double[] ratios = new double[outputs.length + 1];
        for (int i = 0; i < outputs.length; i++) {
            ratios[i] = Math.sqrt(outputs[i] * inverseCosines[i]);
        }
        return ratios;
    }

    /** Returns evenly spaced words from the second half of the list. */
    private static List<IndexedWord> selectNegatives(CandidateList candidates) {
        return NegativeSelection.selectFromTail(candidates.size(), candidates.size() / 2, MAX_NEGATIVES)
                .mapToObj(candidates::getWord)
                .toList();
    }
}
