package org.lexstream.distributional.classifier;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The output of an entry's classifier, indexed by neighbor.
 *
 * @param positiveCounts the number of samples classified as occurrences of the entry
 * @param sampleCounts the number of samples classified; 0 for a neighbor that was not scored
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Votes(int[] positiveCounts, int[] sampleCounts) {
    /** Returns votes in which no neighbor was scored. */
    public static Votes empty(int neighborCount) {
        return new Votes(new int[neighborCount], new int[neighborCount]);
    }

    /** Returns whether a neighbor was scored and got fewer than {@code minVotes} votes (Ferret 2015, section 4.2). */
    public boolean isDemoted(int neighbor, int minVotes) {
        return sampleCounts[neighbor] > 0 && positiveCounts[neighbor] < minVotes;
    }

    /**
     * Returns each neighbor's votes minus those expected at the list's mean positive rate, divided by the largest sample
     * count. A neighbor at the mean rate gets 0 regardless of its sample count, as does one that was not scored.
     */
    public double[] computeExcessVotes() {
        double meanRate = Arrays.stream(positiveCounts).sum()
                / Math.max(1.0, Arrays.stream(sampleCounts).sum());
        int maxSampleCount = Math.max(1, Arrays.stream(sampleCounts).max().orElse(0));
        return IntStream.range(0, positiveCounts.length)
                .mapToDouble(i -> (positiveCounts[i] - meanRate * sampleCounts[i]) / maxSampleCount)
                .toArray();
    }
}
