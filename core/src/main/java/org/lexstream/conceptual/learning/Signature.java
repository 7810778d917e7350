package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.lexstream.io.Hashes;

/**
 * The lemmas that describe a sense or a word, as an immutable sparse unit vector: its synonyms, the words of its gloss
 * and the words of related senses. A lemma is identified by its {@link Hashes#of} value, and has no word class.
 */
public final class Signature {
    static final Signature EMPTY = new Signature(new long[0], new float[0]);
    /** The maximum number of lemmas in the signature of one sense. */
    static final int MAX_SENSE_LEMMAS = 32;

    /** In ascending order, which fixes the order of summation. */
    final long[] lemmaHashes;

    final float[] weights;

    Signature(long[] lemmaHashes, float[] weights) {
        this.lemmaHashes = lemmaHashes;
        this.weights = weights;
    }

    /** Returns the signature that has only {@code lemma}. */
    static Signature of(String lemma) {
        return new Signature(new long[] {Hashes.of(lemma)}, new float[] {1});
    }

    public int size() {
        return lemmaHashes.length;
    }

    public long getLemmaHashAt(int index) {
        return lemmaHashes[index];
    }

    public float getWeightAt(int index) {
        return weights[index];
    }

    /** Returns the weight of the lemma with {@code lemmaHash}, or 0 if it is absent. */
    public float getWeightOf(long lemmaHash) {
        // The branches of a binary search are unpredictable, which costs more than a scan at this size.
        for (int i = 0; i < lemmaHashes.length; i++) {
            if (lemmaHashes[i] == lemmaHash) {
                return weights[i];
            }
        }
        return 0;
    }

    /** Returns the cosine with {@code other}. For many comparisons, a {@link SignatureTable} is faster. */
    public double computeCosine(Signature other) {
        double cosine = 0;
        int j = 0;
        for (int i = 0; i < size(); i++) {
            while (j < other.size() && other.lemmaHashes[j] < lemmaHashes[i]) {
                j++;
            }
            if (j < other.size() && other.lemmaHashes[j] == lemmaHashes[i]) {
                cosine += (double) weights[i] * other.weights[j];
            }
        }
        return cosine;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Signature signature
                && Arrays.equals(lemmaHashes, signature.lemmaHashes)
                && Arrays.equals(weights, signature.weights);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(lemmaHashes) + Arrays.hashCode(weights);
    }

    /** Sums the weights of lemmas. Rounding makes the result depend on the order of the terms. Single use. */
    static final class Builder {
        private final Long2DoubleOpenHashMap totals = new Long2DoubleOpenHashMap();

        Builder add(long lemmaHash, double weight) {
            totals.addTo(lemmaHash, weight);
            return this;
        }

        Builder add(Signature signature, double weight) {
            for (int i = 0; i < signature.size(); i++) {
                add(signature.lemmaHashes[i], weight * signature.weights[i]);
            }
            return this;
        }

        /** Replaces each total with its square root. */
        Builder applySquareRoot() {
            totals.long2DoubleEntrySet().fastForEach(entry -> entry.setValue(Math.sqrt(entry.getDoubleValue())));
            return this;
        }

        /** Returns the {@code maxSize} largest totals, normalized. The lower hash wins a tie. */
        Signature build(int maxSize) {
            long[] hashes = totals.keySet().toLongArray();
            Arrays.sort(hashes);
            if (hashes.length > maxSize) {
                hashes = selectLargest(hashes, maxSize);
            }
            double squaredNorm = 0;
            float[] weights = new float[hashes.length];
            for (int i = 0; i < hashes.length; i++) {
                weights[i] = (float) totals.get(hashes[i]);
                squaredNorm += (double) weights[i] * weights[i];
            }
            for (int i = 0; i < hashes.length; i++) {
                weights[i] = (float) (weights[i] / Math.sqrt(squaredNorm));
            }
            return new Signature(hashes, weights);
        }

        private long[] selectLargest(long[] sortedHashes, int count) {
            long[] packed = new long[sortedHashes.length];
            Arrays.setAll(
                    packed,
                    i -> (long) -Float.floatToRawIntBits((float) totals.get(sortedHashes[i])) << Integer.SIZE | i);
            Arrays.sort(packed);
            return LongStream.of(packed)
                    .limit(count)
                    .map(element -> sortedHashes[(int) element])
                    .sorted()
                    .toArray();
        }
    }
}
