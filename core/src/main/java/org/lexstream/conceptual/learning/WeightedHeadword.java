package org.lexstream.conceptual.learning;

import java.util.Arrays;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;

/**
 * A headword whose senses are weighted by its neighbors in the corpus. Immutable.
 *
 * @param senseWeights parallel to the senses of {@code headword}; 1 for the sense with the most votes, 0 for an unused one
 * @param reliability how far the word's frequency makes its neighbors trustworthy, from 0 to 1
 * @param relevance how far the definitions apply to the word, from 0 to 1. It is near 0 for a frequent word whose
 *     neighbors resemble none of its senses. A user's definition always applies
 * @param support the share of the neighbors that resemble any sense, from 0 to 1
 * @param comparisonVector the weighted sum of the senses, with square roots of its components. These let the minor
 *     concepts count in a cosine
 * @param signature the weighted sum of the senses' signatures, with square roots likewise
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record WeightedHeadword(
        Headword headword,
        double[] senseWeights,
        double reliability,
        double relevance,
        double support,
        ConceptVector comparisonVector,
        Signature signature) {
    /** Returns the highest weight that both words give to one WordNet sense, or 0 if they share none. */
    public double computeSharedSenseWeight(WeightedHeadword other) {
        double maxWeight = 0;
        for (int i = 0; i < senseWeights.length; i++) {
            int synset = headword.senses().get(i).synset();
            for (int j = 0;
                    senseWeights[i] > maxWeight
                            && synset != Headword.SenseVector.NO_SYNSET
                            && j < other.senseWeights.length;
                    j++) {
                if (other.headword.senses().get(j).synset() == synset) {
                    maxWeight = Math.max(maxWeight, Math.min(senseWeights[i], other.senseWeights[j]));
                }
            }
        }
        return maxWeight;
    }

    /**
     * Returns the conceptual vector of the word as the corpus uses it. It adapts {@link Headword#contextualizeStrongly}
     * (Schwab et al. 2002, section 5.5.1): the context is the word's neighbors, as {@link SenseWeighter} weights them.
     */
    public ConceptVector computeVector(int dimensionCount) {
        if (senseWeights.length == 1) {
            return headword.vector();
        }
        VectorAccumulator accumulator = new VectorAccumulator(dimensionCount);
        addSensesTo(accumulator, 1);
        return accumulator.drainPruned();
    }

    /** Adds the weighted mean of the sense vectors, multiplied by {@code scale}, to {@code accumulator}. */
    public void addSensesTo(VectorAccumulator accumulator, double scale) {
        double weightSum = Arrays.stream(senseWeights).sum();
        for (int i = 0; i < senseWeights.length; i++) {
            accumulator.add(headword.senses().get(i).vector(), scale * senseWeights[i] / weightSum);
        }
    }
}
