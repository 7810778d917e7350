package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.shorts.ShortArrayList;
import org.lexstream.distributional.classifier.ContextFamily;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.PpmiWeighter;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.ByteSink;

/** One channel of an {@link IndexedWord}. */
final class IndexedVector {
    final short[] weights;

    /** The {@link ContextFamily} index of each context. */
    final byte[] families;

    /** The reciprocal of the Euclidean norm of {@link #weights}, or 0 if there are none. */
    final double inverseNorm;

    final double meanWeight;
    final double logSize;

    /** The context indexes in the channel's {@link InvertedIndex}, which assigns them. Guarded by the index's lock. */
    final int[] contexts;

    private IndexedVector(short[] weights, byte[] families) {
        this.weights = weights;
        this.families = families;
        contexts = new int[weights.length];
        long weightSum = 0;
        long squaredNorm = 0;
        for (short weight : weights) {
            weightSum += weight;
            squaredNorm += (long) weight * weight;
        }
        inverseNorm = squaredNorm == 0 ? 0 : 1 / Math.sqrt((double) squaredNorm);
        meanWeight = weightSum / (PpmiWeighter.SCALE * (weights.length + 1.0));
        logSize = StrictMath.log(weights.length + 1.0);
    }

    /** Returns the square root of each {@link ContextFamily}'s share of the squared norm. */
    float[] computeRootFamilyShares() {
        long[] squareSums = new long[ContextFamily.ALL.size()];
        for (int i = 0; i < weights.length; i++) {
            squareSums[families[i]] += (long) weights[i] * weights[i];
        }
        float[] roots = new float[squareSums.length];
        for (int family = 0; family < roots.length; family++) {
            roots[family] = (float) (Math.sqrt((double) squareSums[family]) * inverseNorm);
        }
        return roots;
    }

    /** Decodes one channel of a profile, which needs no lock. */
    static final class Decoder implements ContextSink {
        private static final int INITIAL_CAPACITY = 256;

        final LongArrayList contextHashes = new LongArrayList(INITIAL_CAPACITY);
        private final ShortArrayList weights = new ShortArrayList(INITIAL_CAPACITY);
        private final ByteSink families = new ByteSink();
        private final Channel channel;
        private final Vocabulary vocabulary;
        private int previousKind = -1;
        private byte previousFamily;

        Decoder(Channel channel, Profile profile, Vocabulary vocabulary) {
            this.channel = channel;
            this.vocabulary = vocabulary;
            profile.readVector(channel, this);
        }

        @Override
        public void add(long context, long weight) {
            int kind = Vocabulary.getKind(context);
            if (kind != previousKind) {
                previousKind = kind;
                previousFamily = ContextFamily.findIndex(channel, vocabulary.getLabel(kind));
            }
            contextHashes.add(vocabulary.getContextHash(context));
            weights.add((short) weight);
            families.writeByte(previousFamily);
        }

        IndexedVector createVector() {
            return new IndexedVector(weights.toShortArray(), families.toArray());
        }
    }
}
