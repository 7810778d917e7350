package org.lexstream.distributional.classifier;

import java.util.List;
import org.lexstream.distributional.contexts.Channel;

/**
 * A linear classifier of one channel of whole profiles, trained for one entry against hard negatives: words that are
 * close to it, but not among the closest. A context's coefficient is its weight in the entry, times the share of the
 * negatives that lack it. It is not in the paper. Unlike {@link WordClassifier}, it has syntactic features and uses
 * every occurrence.
 *
 * <p>All sums are integers, so the order of the contexts has no effect.
 */
public final class ProfileClassifier {
    /**
     * The output for a list of words. The last index of each array is the word's. A word's margins and discount in a
     * channel add up to its cosine there.
     *
     * @param margins the term of each of {@link ContextFamily#ALL} in the decision value
     * @param discounts by channel code, the part of the cosine that the negatives explain
     * @param overlaps by channel code, the cosine of the two sets of contexts, without weights
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record Margins(double[][] margins, double[][] discounts, double[][] overlaps) {}

    private final ProfileMatcher matcher;
    private final Channel channel;
    private final ContextProfile entry;
    private final int negativeCount;

    // By position in the entry's profile. The coefficients are multiplied by negativeCount.
    private final int[] coefficients;
    private final byte[] families;

    private ProfileClassifier(
            ProfileMatcher matcher, Channel channel, ContextProfile entry, List<? extends ContextProfile> negatives) {
        this.matcher = matcher;
        this.channel = channel;
        this.entry = entry;
        negativeCount = Math.max(1, negatives.size());
        families = entry.getFamilies(channel);
        short[] weights = entry.getWeights(channel);
        coefficients = new int[weights.length];
        for (int i = 0; i < weights.length; i++) {
            coefficients[i] = negativeCount * weights[i];
        }
        matcher.load(channel, entry);
        matcher.prefetch(negatives);
        for (ContextProfile negative : negatives) {
            int matchCount = matcher.findMatches(negative);
            for (int match = 0; match < matchCount; match++) {
                coefficients[matcher.getPosition(match)] -= weights[matcher.getPosition(match)];
            }
        }
    }

    /** Trains the classifier of {@code entry} against {@code negatives}, and applies it to {@code words}. */
    public static Margins computeMargins(
            ProfileMatcher matcher,
            ContextProfile entry,
            List<? extends ContextProfile> negatives,
            List<? extends ContextProfile> words) {
        int channelCount = Channel.COMPARED.size();
        Margins result = new Margins(
                new double[ContextFamily.ALL.size()][words.size()],
                new double[channelCount][words.size()],
                new double[channelCount][words.size()]);
        for (Channel channel : Channel.COMPARED) {
            ProfileClassifier classifier = new ProfileClassifier(matcher, channel, entry, negatives);
            matcher.prefetch(words);
            long[] familySums = new long[ContextFamily.ALL.size()];
            for (int index = 0; index < words.size(); index++) {
                classifier.classifyWord(words.get(index), index, familySums, result);
            }
        }
        return result;
    }

    /** Adds the output for {@code word} to {@code result} at {@code index}. {@code familySums} is zero before and after. */
    private void classifyWord(ContextProfile word, int index, long[] familySums, Margins result) {
        int matchCount = matcher.findMatches(word);
        if (matchCount == 0) {
            return;
        }
        short[] weights = entry.getWeights(channel);
        long dotProduct = 0;
        for (int match = 0; match < matchCount; match++) {
            int position = matcher.getPosition(match);
            long otherWeight = matcher.getOtherWeight(match);
            familySums[families[position]] += coefficients[position] * otherWeight;
            dotProduct += weights[position] * otherWeight;
        }
        double scale = entry.getInverseNorm(channel) * word.getInverseNorm(channel) / negativeCount;
        long discount = negativeCount * dotProduct;
        for (int family = 0; family < familySums.length; family++) {
            result.margins[family][index] += familySums[family] * scale;
            discount -= familySums[family];
            familySums[family] = 0;
        }
        result.discounts[channel.getCode()][index] = discount * scale;
        result.overlaps[channel.getCode()][index] =
                matchCount / Math.sqrt((double) weights.length * word.getWeights(channel).length);
    }
}
