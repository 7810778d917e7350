package org.lexstream.senses;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.embeddings.DenseVectors;
import org.lexstream.distributional.weighting.Profile;

/**
 * Divides the profile of a word among its senses. Each context keeps the part of its weight that is the probability of
 * the sense given the context. That comes from the sampled sentences in which the context's lemma is near the word, and
 * from the tagger for a lemma that few of them have.
 */
final class SubprofileBuilder {
    /** Nearly all contexts of a profile are within this many tokens of the word. */
    private static final int MAX_DISTANCE = 4;

    /** The tagger's estimate counts like this many sentences. */
    private static final float TAGGER_WEIGHT = 0.5f;

    /** A context belongs only to the senses that have at least this probability. */
    private static final float MIN_PROBABILITY = 0.3f;

    private final Induction induction;
    private final SenseTagger tagger;
    private final ContextModel model;
    private final Long2ObjectOpenHashMap<int[]> countsByLemma = new Long2ObjectOpenHashMap<>();

    /** {@code induction} must have several senses. */
    SubprofileBuilder(Induction induction, ContextModel model) {
        this.induction = induction;
        this.model = model;
        tagger = requireNonNull(induction.tagger());
        SentenceSample sample = induction.sample();
        for (int sentence = 0; sentence < sample.size(); sentence++) {
            int target = sample.getTarget(sentence);
            int end = Math.min(sample.getWindowEnd(sentence), target + MAX_DISTANCE + 1);
            for (int token = Math.max(sample.getWindowStart(sentence), target - MAX_DISTANCE); token < end; token++) {
                if (token != target) {
                    int[] counts = countsByLemma.computeIfAbsent(
                            sample.getLemmaHash(token), _ -> new int[induction.getSenseCount()]);
                    counts[induction.senseIndexes()[sentence]]++;
                }
            }
        }
    }

    /** Returns one profile for each sense. */
    List<Profile> splitProfile(Profile profile) {
        Vocabulary vocabulary = profile.readVocabulary();
        float[][] probabilities = new float[vocabulary.getLemmas().size()][];
        Arrays.setAll(
                probabilities,
                lemma -> estimateProbabilities(vocabulary.getLemmas().getHash(lemma)));
        return IntStream.range(0, induction.getSenseCount())
                .mapToObj(sense -> profile.reweightContexts((context, weight) -> {
                    float probability = probabilities[Vocabulary.getLemma(context)][sense];
                    return probability < MIN_PROBABILITY ? 0 : Math.round(probability * weight);
                }))
                .toList();
    }

    private float[] estimateProbabilities(long lemmaHash) {
        float[] probabilities = induction.shares().clone();
        int row = model.findRow(ContextSlot.NEARBY, lemmaHash);
        if (row >= 0) {
            float[] vector = model.getVector(row);
            DenseVectors.normalize(vector);
            float[] margins = tagger.computeMargins(vector);
            for (int sense = 0; sense < margins.length; sense++) {
                // Grows with the margin much as an exponential does, at a fraction of the cost of a reproducible one.
                float odds = margins[sense] + (float) Math.sqrt(1 + margins[sense] * margins[sense]);
                probabilities[sense] *= odds * odds;
            }
        }
        scaleToSum(probabilities, TAGGER_WEIGHT);
        int[] counts = countsByLemma.get(lemmaHash);
        for (int sense = 0; counts != null && sense < counts.length; sense++) {
            probabilities[sense] += counts[sense];
        }
        scaleToSum(probabilities, 1);
        return probabilities;
    }

    private static void scaleToSum(float[] values, float targetSum) {
        float sum = 0;
        for (float value : values) {
            sum += value;
        }
        DenseVectors.scale(values, targetSum / sum);
    }
}
