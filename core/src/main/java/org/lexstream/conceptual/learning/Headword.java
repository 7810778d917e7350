package org.lexstream.conceptual.learning;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.ConceptHierarchy;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.text.Word;

/**
 * The vectors and lexical links of one word. Immutable.
 *
 * @param id the result of {@link Word#computeId}, by which links refer to the word
 * @param vector the weighted sum of the senses; {@link ConceptVector#NULL} if no gloss term has a vector
 * @param familiarity a frequency prior that grows with the sense count, the kernel rank and the number of occurrences
 *     in WordNet's tagged corpus
 * @param offensive whether any common sense is marked as offensive
 */
public record Headword(
        Word word,
        long id,
        ConceptVector vector,
        List<SenseVector> senses,
        int familiarity,
        boolean offensive,
        LexicalLinks links) {
    private static final int SELECTIVITY_EXPONENT = 8;

    /**
     * After weight propagation, unrelated vectors have cosines up to about this value, so lower cosines are raised to
     * it and do not discriminate between senses.
     */
    private static final double MAX_UNRELATED_COSINE = 0.5;

    /**
     * The vector of one sense. A kernel word that is absent from WordNet has its kernel vector as its only sense.
     *
     * @param weight the sense's weight in the word's vector; 1 for the most frequent sense
     * @param synset the index of the WordNet synset, which the senses of synonyms share
     */
    public record SenseVector(ConceptVector vector, float weight, Signature signature, int synset) {
        /** The {@code synset} of a sense that is not from WordNet. */
        public static final int NO_SYNSET = -1;

        /** Creates a sense that has only a vector. */
        public SenseVector(ConceptVector vector, float weight) {
            this(vector, weight, Signature.EMPTY, NO_SYNSET);
        }
    }

    /** Creates a headword with a derived {@code vector} and the links of {@code dictionaryEntry}, if any. */
    public static Headword of(Word word, ConceptVector vector, @Nullable Headword dictionaryEntry) {
        List<SenseVector> senses = List.of(new SenseVector(vector, 1));
        return dictionaryEntry == null
                ? new Headword(word, word.computeId(), vector, senses, 0, false, LexicalLinks.NONE)
                : new Headword(
                        word,
                        dictionaryEntry.id,
                        vector,
                        senses,
                        dictionaryEntry.familiarity,
                        dictionaryEntry.offensive,
                        dictionaryEntry.links);
    }

    /**
     * Strong contextualization (Schwab et al. 2002, section 5.5.1): the sum of the senses, each weighted by its
     * similarity to {@code context}. The paper gives no formula. This one uses a power of the cosine after
     * {@link ConceptHierarchy#propagateWeights}, so a sense can match a context with which it shares no concept.
     *
     * @param wordVectorWeight the weight of the word's overall vector, relative to 1 for the selected senses. Learning
     *     mixes a word's main sense into its other senses; a negative value subtracts it.
     */
    public ConceptVector contextualizeStrongly(
            ConceptVector context, ConceptHierarchy hierarchy, double wordVectorWeight) {
        ConceptVector propagatedContext = hierarchy.propagateWeights(context);
        double[] cosines = senses.stream()
                .mapToDouble(sense -> Math.max(
                        MAX_UNRELATED_COSINE,
                        hierarchy.propagateWeights(sense.vector()).cosine(propagatedContext)))
                .toArray();
        double maxCosine = Arrays.stream(cosines).max().orElse(MAX_UNRELATED_COSINE);
        if (maxCosine == MAX_UNRELATED_COSINE) {
            return vector;
        }
        VectorAccumulator accumulator = new VectorAccumulator(hierarchy.size());
        for (int i = 0; i < cosines.length; i++) {
            SenseVector sense = senses.get(i);
            double selectionWeight = StrictMath.pow(cosines[i] / maxCosine, SELECTIVITY_EXPONENT);
            accumulator.add(sense.vector(), Math.sqrt(sense.weight()) * selectionWeight);
        }
        ConceptVector selectedSenses = accumulator.drainNormalized();
        return accumulator.add(selectedSenses, 1).add(vector, wordVectorWeight).drainPruned();
    }
}
