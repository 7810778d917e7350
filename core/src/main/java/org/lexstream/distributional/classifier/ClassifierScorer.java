package org.lexstream.distributional.classifier;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;

/**
 * Trains an entry's classifier and applies it to the samples of the entry's neighbors (Ferret 2015, sections 4.1 and
 * 4.2). Not thread-safe.
 */
public final class ClassifierScorer {
    private final NegativeSelection selection;
    private final WordClassifier classifier;

    public ClassifierScorer(ClassifierConfig config) {
        selection = config.negativeSelection();
        classifier = new WordClassifier(config.cost(), config.tolerance());
    }

    /** Scores {@code neighbors}, given closest first. None is scored if the list is too short to train on. */
    public Votes computeVotes(FeatureVectors entry, List<FeatureVectors> neighbors) {
        Votes votes = Votes.empty(neighbors.size());
        List<FeatureVectors> negatives = selection.selectNegatives(neighbors);
        if (negatives.isEmpty()) {
            return votes;
        }
        classifier.train(entry, negatives);
        for (int i = 0; i < neighbors.size(); i++) {
            if (selection.isScored(i, neighbors.size())) {
                votes.positiveCounts()[i] = classifier.countPositives(neighbors.get(i));
                votes.sampleCounts()[i] = neighbors.get(i).size();
            }
        }
        return votes;
    }

    /**
     * Returns the cross-validated accuracy on the training examples, from 0 to 1 (section 5.1), or empty if the list is
     * too short to train on.
     */
    public OptionalDouble crossValidate(FeatureVectors entry, List<FeatureVectors> neighbors, int foldCount) {
        List<FeatureVectors> negatives = selection.selectNegatives(neighbors);
        if (negatives.isEmpty()) {
            return OptionalDouble.empty();
        }
        int correctCount = 0;
        for (int fold = 0; fold < foldCount; fold++) {
            correctCount += countCorrectInFold(entry, negatives, fold, foldCount);
        }
        int exampleCount =
                entry.size() + negatives.stream().mapToInt(FeatureVectors::size).sum();
        return OptionalDouble.of(correctCount / Math.max(1.0, exampleCount));
    }

    private int countCorrectInFold(FeatureVectors entry, List<FeatureVectors> negatives, int fold, int foldCount) {
        List<FeatureVectors> trainingNegatives = new ArrayList<>();
        List<FeatureVectors> testNegatives = new ArrayList<>();
        for (int word = 0; word < negatives.size(); word++) {
            // The offset spreads words that have fewer than foldCount samples over all folds.
            int offset = word;
            IntPredicate isHeldOut = sample -> (sample + offset) % foldCount == fold;
            trainingNegatives.add(negatives.get(word).filter(isHeldOut.negate()));
            testNegatives.add(negatives.get(word).filter(isHeldOut));
        }
        classifier.train(entry.filter(sample -> sample % foldCount != fold), trainingNegatives);
        int correctCount = classifier.countPositives(entry.filter(sample -> sample % foldCount == fold));
        for (FeatureVectors samples : testNegatives) {
            correctCount += samples.size() - classifier.countPositives(samples);
        }
        return correctCount;
    }
}
