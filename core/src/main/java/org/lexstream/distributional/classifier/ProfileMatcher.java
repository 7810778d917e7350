package org.lexstream.distributional.classifier;

import java.util.Arrays;
import java.util.List;
import org.lexstream.distributional.contexts.Channel;

/**
 * Finds the contexts that one channel of a profile shares with other profiles, in one pass over each of them. The
 * first profile may have up to 65,535 contexts in a channel. Not thread-safe.
 */
public final class ProfileMatcher {
    /** The filter fits in the first-level cache, which a table of all contexts does not. */
    private static final int FILTER_SIZE = 1 << 15;

    private static final int INTS_PER_CACHE_LINE = 16;

    /** By the low bits of a context index: 1 if a loaded context has them. */
    private final byte[] filter = new byte[FILTER_SIZE];

    /** By context index: 1 + the position in the loaded profile, or 0. */
    private char[] positions = new char[0];

    /** A copy, because compaction renumbers the contexts of a profile in place. */
    private int[] loadedContexts = new int[0];

    private Channel channel = Channel.SYNTAX;
    private int[] matches = new int[0];

    /** Keeps the compiler from removing the loads of {@link #prefetch}. */
    @SuppressWarnings("unused")
    private int prefetchSum;

    /** Returns the cosine of {@code profile} with each of {@code others} in {@code comparedChannel}. */
    public double[] computeCosines(
            Channel comparedChannel, ContextProfile profile, List<? extends ContextProfile> others) {
        load(comparedChannel, profile);
        prefetch(others);
        short[] weights = profile.getWeights(channel);
        double[] cosines = new double[others.size()];
        for (int i = 0; i < cosines.length; i++) {
            ContextProfile other = others.get(i);
            int matchCount = findMatches(other);
            long dotProduct = 0;
            for (int match = 0; match < matchCount; match++) {
                dotProduct += (long) weights[getPosition(match)] * getOtherWeight(match);
            }
            cosines[i] = dotProduct * (profile.getInverseNorm(channel) * other.getInverseNorm(channel));
        }
        return cosines;
    }

    /** Replaces the channel and the profile with which {@link #findMatches} compares others. */
    void load(Channel newChannel, ContextProfile profile) {
        for (int context : loadedContexts) {
            positions[context] = 0;
            filter[context & (FILTER_SIZE - 1)] = 0;
        }
        channel = newChannel;
        loadedContexts = profile.getContexts(channel).clone();
        for (int i = 0; i < loadedContexts.length; i++) {
            int context = loadedContexts[i];
            if (context >= positions.length) {
                positions = Arrays.copyOf(positions, context + context / 4 + 1);
            }
            positions[context] = (char) (i + 1);
            filter[context & (FILTER_SIZE - 1)] = 1;
        }
    }

    /** Loads the cache lines that {@link #findMatches} will read. Unlike there, the misses of many profiles overlap. */
    void prefetch(List<? extends ContextProfile> others) {
        int sum = 0;
        for (int other = 0; other < others.size(); other++) {
            int[] contexts = others.get(other).getContexts(channel);
            short[] weights = others.get(other).getWeights(channel);
            for (int i = 0; i < contexts.length; i += INTS_PER_CACHE_LINE) {
                sum += contexts[i] + weights[i];
            }
        }
        prefetchSum = sum;
    }

    /** Returns the number of contexts that {@code other} shares with the loaded profile, and stores these matches. */
    int findMatches(ContextProfile other) {
        int[] contexts = other.getContexts(channel);
        if (matches.length < contexts.length) {
            matches = new int[contexts.length];
        }
        return resolveCandidates(filterCandidates(contexts), contexts, other.getWeights(channel));
    }

    /** Stores the positions of the {@code contexts} that pass the filter. The loop has no unpredictable branch. */
    private int filterCandidates(int[] contexts) {
        byte[] flags = filter;
        int[] candidates = matches;
        int count = 0;
        for (int i = 0; i < contexts.length; i++) {
            candidates[count] = i;
            count += flags[contexts[i] & (FILTER_SIZE - 1)];
        }
        return count;
    }

    /** Replaces each candidate with the loaded position and the other's weight, and drops the false positives. */
    private int resolveCandidates(int candidateCount, int[] contexts, short[] weights) {
        int count = 0;
        for (int i = 0; i < candidateCount; i++) {
            int index = matches[i];
            int position = contexts[index] < positions.length ? positions[contexts[index]] : 0;
            matches[count] = (position - 1) << Short.SIZE | weights[index];
            count += -position >>> 31;
        }
        return count;
    }

    /** Returns the position in the loaded profile of a match of the last {@link #findMatches}. */
    int getPosition(int match) {
        return matches[match] >>> Short.SIZE;
    }

    /** Returns the other profile's weight of a match of the last {@link #findMatches}. */
    int getOtherWeight(int match) {
        return matches[match] & 0xFFFF;
    }
}
