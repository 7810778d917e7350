package org.lexstream.conceptual.vectors;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * An immutable sparse vector of positive concept weights (Schwab et al. 2002, section 4.1). A concept is identified by
 * its index in the {@link ConceptHierarchy}. Every operation except {@link #times} returns a unit vector or
 * {@link #NULL}.
 */
public final class ConceptVector {

    /** The paper's null vector, whose components are all zero. */
    public static final ConceptVector NULL = new ConceptVector(new char[0], new float[0]);

    private final char[] concepts;
    private final float[] weights;
    private final float norm;

    /** Takes ownership of both arrays. {@code concepts} must be in ascending order, parallel to {@code weights}. */
    public ConceptVector(char[] concepts, float[] weights) {
        this.concepts = concepts;
        this.weights = weights;
        double sumOfSquares = 0;
        for (float weight : weights) {
            sumOfSquares += (double) weight * weight;
        }
        norm = (float) Math.sqrt(sumOfSquares);
    }

    /** Returns the normalized sum of the unit vectors of {@code concepts}. */
    public static ConceptVector of(int... concepts) {
        VectorAccumulator accumulator =
                new VectorAccumulator(Arrays.stream(concepts).max().orElse(0) + 1);
        for (int concept : concepts) {
            accumulator.add(concept, 1);
        }
        return accumulator.drainNormalized();
    }

    /** Returns the number of non-zero components. */
    public int size() {
        return concepts.length;
    }

    public boolean isNull() {
        return concepts.length == 0;
    }

    /** Returns the concept of the non-zero component at {@code index}, in {@code [0, size())}. */
    public int getConceptAt(int index) {
        return concepts[index];
    }

    /** Returns the weight of the non-zero component at {@code index}, in {@code [0, size())}. */
    public float getWeightAt(int index) {
        return weights[index];
    }

    public float getWeightOf(int concept) {
        int index = Arrays.binarySearch(concepts, (char) concept);
        return index < 0 ? 0 : weights[index];
    }

    /** Returns the concepts in descending order of weight. */
    public IntStream streamConceptsByWeight() {
        return IntStream.range(0, size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -weights[i]))
                .mapToInt(this::getConceptAt);
    }

    /** Sim (section 4.2). Returns 0 if either vector is {@link #NULL}. */
    public double cosine(ConceptVector other) {
        double dot = 0;
        int i = 0;
        int j = 0;
        while (i < concepts.length && j < other.concepts.length) {
            // The conditional expressions compile to conditional moves; branches here would be unpredictable.
            int order = concepts[i] - other.concepts[j];
            dot += order == 0 ? (double) weights[i] * other.weights[j] : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return dot == 0 ? 0 : Math.min(1, dot / ((double) norm * other.norm));
    }

    /** The angular distance D_A (section 4.2), in radians. Returns π/2 if either vector is {@link #NULL}. */
    public double angle(ConceptVector other) {
        return StrictMath.acos(cosine(other));
    }

    /** The normalized sum X ⊕ Y (section 4.3). */
    public ConceptVector plus(ConceptVector other) {
        return new VectorAccumulator(Math.max(getMinDimensionCount(), other.getMinDimensionCount()))
                .add(this, 1)
                .add(other, 1)
                .drainNormalized();
    }

    /** The term-to-term product X ⊗ Y, with components sqrt(x_i × y_i), not normalized. It is not in the paper. */
    public ConceptVector times(ConceptVector other) {
        VectorAccumulator product = new VectorAccumulator(getMinDimensionCount());
        for (int i = 0; i < size(); i++) {
            product.add(concepts[i], Math.sqrt((double) weights[i] * other.getWeightOf(concepts[i])));
        }
        return product.drainUnnormalized();
    }

    /**
     * Weak contextualization, X ⊕ (X ⊗ Y): increases the weights of the concepts shared with {@code context}. It is not
     * in the paper.
     */
    public ConceptVector contextualizeWeakly(ConceptVector context) {
        return plus(times(context));
    }

    /** Returns all components as an array. With {@link #dot}, this compares one vector with many without merging. */
    public float[] toDenseArray(int dimensionCount) {
        float[] dense = new float[dimensionCount];
        for (int i = 0; i < size(); i++) {
            dense[concepts[i]] = weights[i];
        }
        return dense;
    }

    public float dot(float[] dense) {
        float dot = 0;
        for (int i = 0; i < concepts.length; i++) {
            dot += weights[i] * dense[concepts[i]];
        }
        return dot;
    }

    private int getMinDimensionCount() {
        return isNull() ? 0 : concepts[size() - 1] + 1;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ConceptVector vector
                && Arrays.equals(concepts, vector.concepts)
                && Arrays.equals(weights, vector.weights);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(concepts) + Arrays.hashCode(weights);
    }

    @Override
    public String toString() {
        return streamConceptsByWeight()
                .mapToObj(c -> c + ":" + getWeightOf(c))
                .toList()
                .toString();
    }
}
