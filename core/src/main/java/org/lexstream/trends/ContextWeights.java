package org.lexstream.trends;

import java.util.Arrays;

/** The weight and the background probability of each context. See {@link ContextType}. */
final class ContextWeights {
    private static final double MAX_IDF = 4;
    private static final double MAX_BACKGROUND_PROBABILITY = 0.5;
    private static final double CLASS_BACKGROUND_PROBABILITY = 0.1;

    /** The number of tokens among which a {@link ContextType#NEARBY_WORD} may stand. */
    private static final int WINDOW_TOKENS = 2 * SampledUse.WINDOW_RADIUS;

    private final DocumentFrequencies frequencies;

    /** Negative for a lemma that is no context. */
    private final double[] idfByLemmaId;

    ContextWeights(DocumentFrequencies frequencies, int lemmaCount) {
        this.frequencies = frequencies;
        idfByLemmaId = new double[lemmaCount];
        // Losing a collocate that has left the whole corpus is no change of meaning.
        Arrays.setAll(
                idfByLemmaId,
                lemmaId -> lemmaId == LemmaTable.RARE_LEMMA || frequencies.hasFrequencyDropped(lemmaId)
                        ? -1
                        : Math.min(MAX_IDF, frequencies.computeIdf(lemmaId)));
    }

    /** Returns the exclusive upper bound of the context ids. */
    int getContextCount() {
        return ContextType.countContexts(Math.max(LemmaTable.CATEGORY_COUNT, idfByLemmaId.length));
    }

    double getWeight(int contextId) {
        ContextType type = ContextType.decodeType(contextId);
        if (type == ContextType.WORD_CLASS) {
            return 1;
        }
        double idf = idfByLemmaId[ContextType.decodeLemmaId(contextId)];
        return idf < 0 ? 0 : idf + (type == ContextType.NEARBY_WORD ? 0.5 : 1);
    }

    /** Estimates the probability that an arbitrary word has the context in one document. */
    double estimateBackgroundProbability(int contextId) {
        ContextType type = ContextType.decodeType(contextId);
        if (type == ContextType.WORD_CLASS) {
            return CLASS_BACKGROUND_PROBABILITY;
        }
        double probability = frequencies.estimateProbability(ContextType.decodeLemmaId(contextId));
        return Math.min(
                MAX_BACKGROUND_PROBABILITY, (type == ContextType.NEARBY_WORD ? WINDOW_TOKENS : 1) * probability);
    }
}
