package org.lexstream.conceptual.vectors;

/**
 * Accumulates a weighted sum of vectors (Schwab et al. 2002, section 4.3). Each {@code drain} method returns the sum
 * and resets the accumulator for reuse. Not thread-safe. Float rounding makes the result depend on the order of the
 * terms.
 */
public final class VectorAccumulator {
    /** The maximum number of non-zero components of a learned vector. */
    public static final int MAX_COMPONENTS = 32;

    private final float[] totals;
    private final long[] presentBits;
    private final long[] packedComponents;
    private final long[] candidates;

    public VectorAccumulator(int dimensionCount) {
        totals = new float[dimensionCount];
        presentBits = new long[(dimensionCount + 63) / 64];
        packedComponents = new long[dimensionCount];
        candidates = new long[dimensionCount];
    }

    public VectorAccumulator add(int concept, double weight) {
        totals[concept] += (float) weight;
        presentBits[concept >> 6] |= 1L << concept;
        return this;
    }

    public VectorAccumulator add(ConceptVector vector, double weight) {
        for (int i = 0; i < vector.size(); i++) {
            add(vector.getConceptAt(i), weight * vector.getWeightAt(i));
        }
        return this;
    }

    public ConceptVector drainNormalized() {
        return buildVector(drainComponents(), true);
    }

    /**
     * Returns the normalized sum of the {@link #MAX_COMPONENTS} largest components; the higher concept index wins a
     * tie. Pruning also prevents vectors that are learned from one another from converging.
     */
    public ConceptVector drainPruned() {
        return drainPruned(MAX_COMPONENTS);
    }

    /** Like {@link #drainPruned()}, with up to {@code maxComponents} components. */
    public ConceptVector drainPruned(int maxComponents) {
        int count = drainComponents();
        if (count > maxComponents) {
            count = retainAtLeast(count, selectPruningThreshold(count, maxComponents));
        }
        return buildVector(count, true);
    }

    ConceptVector drainUnnormalized() {
        return buildVector(drainComponents(), false);
    }

    /** Moves the positive components to {@link #packedComponents}, in concept order, and returns their count. */
    private int drainComponents() {
        int count = 0;
        for (int wordIndex = 0; wordIndex < presentBits.length; wordIndex++) {
            for (long bits = presentBits[wordIndex]; bits != 0; bits &= bits - 1) {
                int concept = wordIndex << 6 | Long.numberOfTrailingZeros(bits);
                if (totals[concept] > 0) {
                    packedComponents[count++] = packComponent(concept, totals[concept]);
                }
                totals[concept] = 0;
            }
            presentBits[wordIndex] = 0;
        }
        return count;
    }

    /**
     * Returns the {@code maxComponents}-th largest packed component, by quickselect. The inner loops are branch-free:
     * {@code (a - b) >>> 63} is 1 if {@code a < b}. A full sort takes an eighth of the learning time.
     */
    private long selectPruningThreshold(int count, int maxComponents) {
        System.arraycopy(packedComponents, 0, candidates, 0, count);
        int targetRank = maxComponents;
        while (true) {
            long pivot = candidates[count / 2];
            int largerCount = 0;
            for (int i = 0; i < count; i++) {
                largerCount += (int) ((pivot - candidates[i]) >>> 63);
            }
            if (largerCount == targetRank - 1) {
                return pivot;
            }
            long direction = 1;
            if (largerCount < targetRank) {
                direction = -1;
                targetRank -= largerCount + 1;
            }
            int remainingCount = 0;
            for (int i = 0; i < count; i++) {
                candidates[remainingCount] = candidates[i];
                remainingCount += (int) ((direction * (pivot - candidates[i])) >>> 63);
            }
            count = remainingCount;
        }
    }

    private int retainAtLeast(int count, long threshold) {
        int retainedCount = 0;
        for (int i = 0; i < count; i++) {
            packedComponents[retainedCount] = packedComponents[i];
            retainedCount += packedComponents[i] >= threshold ? 1 : 0;
        }
        return retainedCount;
    }

    private ConceptVector buildVector(int count, boolean normalize) {
        double sumOfSquares = 0;
        for (int i = 0; i < count; i++) {
            sumOfSquares += (double) unpackWeight(packedComponents[i]) * unpackWeight(packedComponents[i]);
        }
        double scale = normalize ? 1 / Math.sqrt(sumOfSquares) : 1;
        char[] concepts = new char[count];
        float[] weights = new float[count];
        for (int i = 0; i < count; i++) {
            concepts[i] = (char) packedComponents[i];
            weights[i] = (float) (unpackWeight(packedComponents[i]) * scale);
        }
        return count == 0 ? ConceptVector.NULL : new ConceptVector(concepts, weights);
    }

    /** Packs the weight into the high 32 bits, so that packed components compare by weight, then by concept. */
    private static long packComponent(int concept, float weight) {
        return (long) Float.floatToRawIntBits(weight) << 32 | concept;
    }

    private static float unpackWeight(long packedComponent) {
        return Float.intBitsToFloat((int) (packedComponent >> 32));
    }
}
