package org.lexstream.distributional.weighting;

import java.util.List;
import java.util.stream.IntStream;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.PairCounts;
import org.lexstream.text.WordClass;

/**
 * Weights a word's pairs by positive pointwise mutual information. For a word w and a context c, with counts n and the
 * total N taken within one word class and one channel:
 *
 * <pre>
 * PPMI          = max(0, ln(n(w,c) N / (n(w) n(c))))                            Ferret (2015), section 2.1
 * SMOOTHED_PPMI = max(0, ln(n(w,c) S / (n(w) n(c)^0.75)) - 0.5)^0.75
 *                 * n(w,c) / (n(w,c) + 0.4) * n(c) / (n(c) + 4)                 where S is the sum of all n(c)^0.75
 * </pre>
 *
 * Weights are rounded to integer multiples of 1/128, so that dot products are exact in any order of summation.
 */
public final class PpmiWeighter {
    /** The integer weight of one nat. */
    public static final int SCALE = 128;
    /** The number of bits in a weight. Larger weights are clamped. */
    public static final int WEIGHT_BITS = 12;

    private static final int MAX_WEIGHT = (1 << WEIGHT_BITS) - 1;
    /** The classes in which {@link WeightingConfig#filtersRareContexts} counts a context's lemma. */
    private static final List<WordClass> FILTER_CLASSES = List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ);

    private static final double SMOOTHING_EXPONENT = 0.75;
    private static final double PMI_SHIFT = 0.5;
    /** The n(w,c) at which a pair keeps half of its weight. */
    private static final double PAIR_HALF_SATURATION = 0.4;
    /** The n(c) at which a context keeps half of its weight. */
    private static final double CONTEXT_HALF_SATURATION = 4;

    private static final double[] LOG_TABLE =
            IntStream.range(0, 1 << 16).mapToDouble(StrictMath::log).toArray();

    private final ContextMarginals marginals;
    private final Vocabulary vocabulary;
    private final WeightingConfig config;
    private final boolean isSmoothed;

    PpmiWeighter(ContextMarginals marginals, Vocabulary vocabulary, WeightingConfig config) {
        this.marginals = marginals;
        this.vocabulary = vocabulary;
        this.config = config;
        this.isSmoothed = config.formula() == WeightingConfig.Formula.SMOOTHED_PPMI;
    }

    /** Returns {@code value} to the power 0.75. Square roots are faster than {@code pow}, and equally reproducible. */
    static double smooth(double value) {
        return Math.sqrt(value * Math.sqrt(value));
    }

    private static double log(long count) {
        return count < LOG_TABLE.length ? LOG_TABLE[(int) count] : StrictMath.log((double) count);
    }

    /** Returns the weight of each of {@code pairs}, or 0 for a pair that is filtered out or is a pseudo-context. */
    int[] computeWeights(WordClass pos, PairCounts pairs) {
        double[] logRatios = computeLogRatios(pos, pairs);
        long[] contextCounts = lookUpContextCounts(pos, pairs);
        int[] weights = new int[pairs.size()];
        for (int i = 0; i < weights.length; i++) {
            long context = pairs.getContext(i);
            long pairCount = pairs.getCount(i);
            Channel channel = vocabulary.getChannel(context);
            if (channel.isCompared() && pairCount > 0 && !isFilteredOut(context, pairCount)) {
                // The marginals date from the last full refresh, so they may not include this context yet.
                long contextCount = Math.max(pairCount, contextCounts[i]);
                double logRatio = logRatios[channel.getCode()];
                double weight = isSmoothed
                        ? computeSmoothedPpmi(pairCount, contextCount, logRatio)
                        : computePmi(pairCount, contextCount, logRatio);
                weights[i] = Math.clamp(Math.round(weight * SCALE), 0, MAX_WEIGHT);
            }
        }
        return weights;
    }

    /** PMI (Ferret 2015, section 2.1), for {@code logRatio} = ln(N / n(w)). The caller clamps it to PPMI. */
    private static double computePmi(long pairCount, long contextCount, double logRatio) {
        return log(pairCount) + logRatio - log(contextCount);
    }

    /** The default preset's weight, for {@code logRatio} = ln(S / n(w)). It is not in the paper. */
    private static double computeSmoothedPpmi(long pairCount, long contextCount, double logRatio) {
        double pmi = log(pairCount) + logRatio - SMOOTHING_EXPONENT * log(contextCount);
        return smooth(Math.max(0, pmi - PMI_SHIFT))
                * pairCount
                / (pairCount + PAIR_HALF_SATURATION)
                * contextCount
                / (contextCount + CONTEXT_HALF_SATURATION);
    }

    /** Returns ln(N / n(w)), or ln(S / n(w)) if smoothed, indexed by channel code. */
    private double[] computeLogRatios(WordClass pos, PairCounts pairs) {
        long[] rowSums = new long[Channel.ALL.size()];
        for (int i = 0; i < pairs.size(); i++) {
            rowSums[vocabulary.getChannel(pairs.getContext(i)).getCode()] += pairs.getCount(i);
        }
        double[] logRatios = new double[Channel.COMPARED.size()];
        for (Channel channel : Channel.COMPARED) {
            double total =
                    isSmoothed ? marginals.getSmoothedTotal(pos, channel) : (double) marginals.getTotal(pos, channel);
            logRatios[channel.getCode()] = StrictMath.log(total) - log(rowSums[channel.getCode()]);
        }
        return logRatios;
    }

    /** Returns n(c) for each pair. */
    private long[] lookUpContextCounts(WordClass pos, PairCounts pairs) {
        long[] keys = new long[pairs.size()];
        for (int i = 0; i < keys.length; i++) {
            long context = pairs.getContext(i);
            keys[i] =
                    ContextMarginals.createKey(pos, vocabulary.getChannel(context), vocabulary.getContextHash(context));
        }
        return marginals.getContextCounts(keys);
    }

    /** The frequency filter of contexts (Ferret 2015, section 2.1). */
    private boolean isFilteredOut(long context, long pairCount) {
        if (!config.filtersRareContexts()) {
            return false;
        }
        long lemmaHash = vocabulary.getLemmas().getHash(Vocabulary.getLemma(context));
        return pairCount == 1 || marginals.getLemmaFrequency(lemmaHash, FILTER_CLASSES) < config.threshold();
    }
}
