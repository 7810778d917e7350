package org.lexstream.distributional.weighting;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import org.lexstream.text.SentencePointer;

/**
 * Estimates how many of a word's occurrences are independent evidence, from the documents and sources of its sampled
 * sentences. The sample and its pointers do not depend on the order of arrival, so the estimate does not either.
 *
 * @param documentCount the number of documents in the corpus
 * @param sourceCount the number of distinct source codes in the corpus, without {@link SentencePointer#UNKNOWN_SOURCE}
 */
public record EvidenceSpread(long documentCount, int sourceCount) {
    /** Takes every occurrence to be independent. */
    public static final EvidenceSpread NONE = new EvidenceSpread(0, 0);

    /** In a corpus with fewer sources, it is normal for one of them to dominate. */
    private static final int MIN_SOURCE_COUNT = 5;

    /** The occurrences in one source that always count. */
    private static final int MIN_SOURCE_QUOTA = 10;

    /** Two sentences share a document by chance in 1 of {@code documentCount} cases; this multiple of it is tolerated. */
    private static final double CHANCE_FACTOR = 3;

    /** Returns a count from 1 to {@code frequency}, which it equals if the sample's {@code pointers} are well spread. */
    public long estimateIndependentCount(long frequency, int[] pointers) {
        if (pointers.length < 2) {
            return frequency;
        }
        double estimate = Math.min(estimateDocumentCount(pointers), capLargestSource(frequency, pointers));
        return Math.max(1, Math.round(Math.min((double) frequency, estimate)));
    }

    /** The inverse of the probability that two of the word's sentences are in one document. */
    private double estimateDocumentCount(int[] pointers) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        int sharedPairCount = 0;
        for (int pointer : pointers) {
            sharedPairCount += counts.addTo(SentencePointer.getDocumentCode(pointer), 1);
        }
        double pairCount = pointers.length * (pointers.length - 1) / 2.0;
        double excess = sharedPairCount / pairCount - CHANCE_FACTOR / Math.max(1, documentCount);
        return excess > 0 ? 1 / excess : Double.POSITIVE_INFINITY;
    }

    /** The occurrences in the other sources, plus at most half as many from the largest one. */
    private double capLargestSource(long frequency, int[] pointers) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        int largestCount = 0;
        for (int pointer : pointers) {
            int source = SentencePointer.getSourceCode(pointer);
            if (source != SentencePointer.UNKNOWN_SOURCE && sourceCount >= MIN_SOURCE_COUNT) {
                largestCount = Math.max(largestCount, counts.addTo(source, 1) + 1);
            }
        }
        double otherCount = (double) frequency * (pointers.length - largestCount) / pointers.length;
        return otherCount + Math.max(MIN_SOURCE_QUOTA, otherCount / 2);
    }
}
