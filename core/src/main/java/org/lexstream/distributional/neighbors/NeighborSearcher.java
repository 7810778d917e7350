package org.lexstream.distributional.neighbors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;

/**
 * Finds the words of an entry's class that have the highest positive cosine with it (Ferret 2015, section 2.1). Each
 * channel has its own cosine, and they are combined with the weights of the {@link SearchConfig}. Not thread-safe: the
 * accumulators are reused between searches.
 */
public final class NeighborSearcher {
    /** The cosine that enough candidates exceed is estimated from one slot in this many. */
    private static final int SAMPLE_STRIDE = 8;

    /** Sampled slots taken beyond the depth, so that sampling error rarely forces a second scan. */
    private static final int EXTRA_SAMPLES = 8;

    /** A cosine's histogram bin is its float bits shifted right by this, which gives 32 bins per power of two. */
    private static final int BIN_SHIFT = 18;

    private final SearchConfig config;
    private final int[] histogram = new int[toBin(2)];

    /** Indexed by channel code. */
    private final List<DotProductAccumulator> accumulators =
            Channel.COMPARED.stream().map(_ -> new DotProductAccumulator()).toList();

    private final double[] channelWeights;

    /** The combined cosine of the entry with each slot, in double and in single precision. */
    private double[] cosineSums = new double[0];

    private float[] cosines = new float[0];

    /** Each element is a cosine's float bits, then a slot. */
    private long[] candidates = new long[0];

    public NeighborSearcher(SearchConfig config) {
        this.config = config;
        channelWeights =
                Channel.COMPARED.stream().mapToDouble(config::getChannelWeight).toArray();
    }

    /**
     * Returns the {@code depth} closest neighbors of {@code entry} that satisfy {@code filter}. Equal cosines are ordered by lemma.
     *
     * @param entry a word obtained from {@code reader}
     */
    public InitialNeighbors search(IndexReader reader, IndexedWord entry, int depth, Predicate<IndexedWord> filter) {
        WordClassIndex classIndex = reader.getClassIndex(entry);
        computeCosines(classIndex, entry);
        List<IndexedWord> topWords =
                selectTopWords(classIndex.slots, depth, word -> isEligible(entry, word) && filter.test(word));
        InitialNeighbors neighbors = InitialNeighbors.allocate(topWords.size());
        for (int i = 0; i < topWords.size(); i++) {
            IndexedWord neighbor = topWords.get(i);
            neighbors.wordIds()[i] = neighbor.getId();
            neighbors.cosines()[i] = cosines[neighbor.slot];
            neighbors.agreements()[i] = computeAgreement(classIndex, entry, neighbor.slot);
        }
        return neighbors;
    }

    /** Searches to the depth of the {@link SearchConfig}. */
    public InitialNeighbors search(IndexReader reader, IndexedWord entry, Predicate<IndexedWord> filter) {
        return search(reader, entry, config.depth(), filter);
    }

    private boolean isEligible(IndexedWord entry, IndexedWord neighbor) {
        return !config.excludesVariants() || !entry.getSpelling().isVariantOrCompoundOf(neighbor.getSpelling());
    }

    /** Fills {@link #cosines}. The entry's own slot gets 0. */
    private void computeCosines(WordClassIndex classIndex, IndexedWord entry) {
        int slotCount = classIndex.slots.size();
        if (cosines.length <= slotCount) {
            cosines = new float[slotCount + slotCount / 2 + 1];
            cosineSums = new double[cosines.length];
            candidates = new long[cosines.length];
        }
        Arrays.fill(cosineSums, 0, slotCount, 0);
        for (int code = 0; code < channelWeights.length; code++) {
            InvertedIndex index = classIndex.channels.get(code);
            index.computeDotProducts(entry, accumulators.get(code));
            accumulators
                    .get(code)
                    .addCosines(
                            channelWeights[code],
                            entry.getInverseNorm(Channel.COMPARED.get(code)),
                            index.getInverseNorms(),
                            cosineSums);
        }
        convertToFloats(cosineSums, cosines, slotCount);
        cosines[entry.slot] = 0;
    }

    private static void convertToFloats(double[] source, float[] target, int length) {
        for (int i = 0; i < length; i++) {
            target[i] = (float) source[i];
        }
    }

    private static int toBin(float cosine) {
        return Float.floatToRawIntBits(cosine) >>> BIN_SHIFT;
    }

    /**
     * Sorts only the words in the highest histogram bins: the fewest bins that probably contain enough words, and
     * further bins if they do not. Bin 0, which contains the zero cosines, is never taken.
     */
    private List<IndexedWord> selectTopWords(
            List<@Nullable IndexedWord> slots, int depth, Predicate<IndexedWord> filter) {
        Arrays.fill(histogram, 0);
        for (int slot = 0; slot < slots.size(); slot += SAMPLE_STRIDE) {
            histogram[toBin(cosines[slot])]++;
        }
        List<IndexedWord> selected = new ArrayList<>(depth);
        int endBin = histogram.length;
        while (endBin > 1 && selected.size() < depth) {
            int startBin = findStartBin(endBin, (depth - selected.size()) / SAMPLE_STRIDE + EXTRA_SAMPLES);
            int count = collectCandidates(slots.size(), startBin, endBin);
            Arrays.sort(candidates, 0, count);
            while (count > 0 && selected.size() < depth) {
                count = selectTiedWords(count, slots, filter, selected);
            }
            endBin = startBin;
        }
        return selected.subList(0, Math.min(depth, selected.size()));
    }

    /** Returns the highest bin such that the bins from it up to {@code endBin} contain {@code minCount} samples, or 1. */
    private int findStartBin(int endBin, int minCount) {
        int bin = endBin;
        int count = 0;
        while (bin > 1 && count < minCount) {
            bin--;
            count += histogram[bin];
        }
        return bin;
    }

    /** Stores the slots whose bin is in {@code [startBin, endBin)} in {@link #candidates}, and returns their number. */
    private int collectCandidates(int slotCount, int startBin, int endBin) {
        float[] values = cosines;
        float minCosine = Float.intBitsToFloat(startBin << BIN_SHIFT);
        int count = 0;
        for (int slot = 0; slot < slotCount; slot++) {
            if (values[slot] >= minCosine && toBin(values[slot]) < endBin) {
                candidates[count++] = (long) Float.floatToRawIntBits(values[slot]) << Integer.SIZE | slot;
            }
        }
        return count;
    }

    /**
     * Appends the words that share the highest cosine among the first {@code count} sorted candidates to {@code
     * selected}, in order of lemma. Returns the number of remaining candidates.
     */
    private int selectTiedWords(
            int count, List<@Nullable IndexedWord> slots, Predicate<IndexedWord> filter, List<IndexedWord> selected) {
        int firstTied = selected.size();
        long cosineBits = candidates[count - 1] >>> Integer.SIZE;
        int remainingCount = count;
        while (remainingCount > 0 && candidates[remainingCount - 1] >>> Integer.SIZE == cosineBits) {
            IndexedWord word = slots.get((int) candidates[--remainingCount]);
            if (word != null && filter.test(word)) {
                selected.add(word);
            }
        }
        if (selected.size() - firstTied > 1) {
            selected.subList(firstTied, selected.size()).sort(Comparator.comparing(IndexedWord::getWord));
        }
        return remainingCount;
    }

    /**
     * Returns mean(sqrt(cosine))^2 / mean(cosine) over the weighted channels, which is 1 if all cosines are equal. A
     * channel that is empty for either word, such as syntax for text without trees, is excluded.
     */
    private float computeAgreement(WordClassIndex classIndex, IndexedWord entry, int slot) {
        double weightSum = 0;
        double rootSum = 0;
        double cosineSum = 0;
        for (int code = 0; code < channelWeights.length; code++) {
            double[] inverseNorms = classIndex.channels.get(code).getInverseNorms();
            double scale = entry.getInverseNorm(Channel.COMPARED.get(code)) * inverseNorms[slot];
            if (scale > 0) {
                double cosine = accumulators.get(code).getDotProduct(slot) * scale;
                weightSum += channelWeights[code];
                rootSum += channelWeights[code] * Math.sqrt(cosine);
                cosineSum += channelWeights[code] * cosine;
            }
        }
        return (float) (rootSum * rootSum / (weightSum * cosineSum));
    }
}
