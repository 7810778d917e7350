package org.lexstream.conceptual.vectors;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The concept tree. Its leaves are the dimensions of a {@link ConceptVector}, indexed in the order of
 * {@code concepts.tsv}. Immutable.
 */
public final class ConceptHierarchy {
    /**
     * A concept.
     *
     * @param label the display name in the lexicon's language
     * @param ancestors the node indexes of its ancestors, root first, each less than {@code nodeCount}
     */
    record Leaf(String id, String label, int[] ancestors) {}

    private final List<Leaf> leaves;
    private final int nodeCount;

    ConceptHierarchy(List<Leaf> leaves, int nodeCount) {
        this.leaves = List.copyOf(leaves);
        this.nodeCount = nodeCount;
    }

    /** Returns the number of concepts, which is the dimension count of a vector. */
    public int size() {
        return leaves.size();
    }

    public String getId(int concept) {
        return leaves.get(concept).id();
    }

    public String getLabel(int concept) {
        return leaves.get(concept).label();
    }

    public OptionalInt findIndex(String id) {
        return IntStream.range(0, size()).filter(c -> getId(c).equals(id)).findFirst();
    }

    /**
     * Converts a stored sparse vector to the paper's form, which has no zero component: the weighted sum of its
     * concepts' generating vectors. In a generating vector, the component of another concept is 1 / 2^d, where d is the
     * path length between the two leaves.
     *
     * <p>One upward and one downward pass cost O(concepts × depth).
     */
    public ConceptVector propagateWeights(ConceptVector vector) {
        // subtreeWeights[node] is the sum of the leaf weights under the node, halved for each edge.
        double[] subtreeWeights = new double[nodeCount];
        for (int i = 0; i < vector.size(); i++) {
            int[] ancestors = leaves.get(vector.getConceptAt(i)).ancestors();
            for (int level = 0; level < ancestors.length; level++) {
                subtreeWeights[ancestors[level]] += Math.scalb(vector.getWeightAt(i), level - ancestors.length);
            }
        }
        VectorAccumulator accumulator = new VectorAccumulator(size());
        for (int concept = 0; concept < size(); concept++) {
            int[] ancestors = leaves.get(concept).ancestors();
            double childWeight = vector.getWeightOf(concept);
            double total = childWeight;
            for (int level = ancestors.length - 1; level >= 0; level--) {
                total += Math.scalb(subtreeWeights[ancestors[level]] - childWeight / 2, level - ancestors.length);
                childWeight = subtreeWeights[ancestors[level]];
            }
            accumulator.add(concept, total);
        }
        return accumulator.drainNormalized();
    }
}
