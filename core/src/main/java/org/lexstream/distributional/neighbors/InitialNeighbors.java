package org.lexstream.distributional.neighbors;

import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * A word's neighbors before reranking, in descending order of cosine, as parallel arrays that must not be modified.
 *
 * @param cosines the weighted mean of the channels' cosines
 * @param agreements how evenly the channels contribute to each cosine, from 0 to 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record InitialNeighbors(long[] wordIds, float[] cosines, float[] agreements) {
    public static final InitialNeighbors EMPTY = allocate(0);

    private static final int DENSITY_NEIGHBOR_COUNT = 10;

    static InitialNeighbors allocate(int size) {
        return new InitialNeighbors(new long[size], new float[size], new float[size]);
    }

    public static InitialNeighbors read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        InitialNeighbors neighbors = allocate(in.readVarint());
        for (int i = 0; i < neighbors.size(); i++) {
            neighbors.wordIds[i] = in.readLong();
            neighbors.cosines[i] = Float.intBitsToFloat(in.readInt());
            neighbors.agreements[i] = Float.intBitsToFloat(in.readInt());
        }
        return neighbors;
    }

    /** Encodes the list as {@code size (wordId:8 cosine:4 agreement:4)*}. */
    public byte[] encode() {
        ByteSink out = new ByteSink().writeVarint(size());
        for (int i = 0; i < size(); i++) {
            out.writeLong(wordIds[i])
                    .writeInt(Float.floatToIntBits(cosines[i]))
                    .writeInt(Float.floatToIntBits(agreements[i]));
        }
        return out.toArray();
    }

    public int size() {
        return wordIds.length;
    }

    /** Returns the mean cosine of the ten closest neighbors, or 0 if there are none. */
    public double computeDensity() {
        int count = Math.min(DENSITY_NEIGHBOR_COUNT, size());
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += cosines[i];
        }
        return sum / Math.max(1, count);
    }

    /** Returns the one-based rank of {@code wordId}, or 0 if it is not among the first {@code maxRank} neighbors. */
    public int findRank(long wordId, int maxRank) {
        int end = Math.min(maxRank, wordIds.length);
        for (int i = 0; i < end; i++) {
            if (wordIds[i] == wordId) {
                return i + 1;
            }
        }
        return 0;
    }

    /** Returns the neighbors whose id satisfies {@code predicate}. */
    public InitialNeighbors filter(LongPredicate predicate) {
        int[] indexes = IntStream.range(0, size())
                .filter(i -> predicate.test(wordIds[i]))
                .toArray();
        if (indexes.length == size()) {
            return this;
        }
        InitialNeighbors filtered = allocate(indexes.length);
        for (int i = 0; i < indexes.length; i++) {
            filtered.wordIds[i] = wordIds[indexes[i]];
            filtered.cosines[i] = cosines[indexes[i]];
            filtered.agreements[i] = agreements[indexes[i]];
        }
        return filtered;
    }
}
