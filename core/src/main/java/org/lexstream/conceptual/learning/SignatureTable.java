package org.lexstream.conceptual.learning;

/** A hash table of one {@link Signature}, which is faster than a merge for comparing it with many others. Immutable. */
public final class SignatureTable {
    /** Most look-ups miss. At this many slots for each lemma, few of them probe a second slot. */
    private static final int SLOTS_PER_LEMMA = 16;

    // An empty slot has key 0 and weight 0.
    private final long[] keys;
    private final float[] weights;

    public SignatureTable(Signature signature) {
        keys = new long[2 * SLOTS_PER_LEMMA * Integer.highestOneBit(signature.size() | 1)];
        weights = new float[keys.length];
        for (int i = 0; i < signature.size(); i++) {
            int slot = findSlot(signature.lemmaHashes[i]);
            keys[slot] = signature.lemmaHashes[i];
            weights[slot] = signature.weights[i];
        }
    }

    /** Returns the weight of the lemma with {@code lemmaHash}, or 0 if it is absent. */
    public float getWeight(long lemmaHash) {
        return weights[findSlot(lemmaHash)];
    }

    public double computeCosine(Signature other) {
        double cosine = 0;
        for (int i = 0; i < other.lemmaHashes.length; i++) {
            cosine += (double) other.weights[i] * getWeight(other.lemmaHashes[i]);
        }
        return cosine;
    }

    /** Returns the slot that holds {@code lemmaHash}, or the empty slot where it belongs. */
    private int findSlot(long lemmaHash) {
        int slot = (int) lemmaHash & (keys.length - 1);
        while (isOtherKey(keys[slot], lemmaHash)) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    /** Tests with one branch that {@code key} is neither 0 nor {@code lemmaHash}: x | -x is negative unless x is 0. */
    private static boolean isOtherKey(long key, long lemmaHash) {
        long difference = key ^ lemmaHash;
        return ((key | -key) & (difference | -difference)) < 0;
    }
}
