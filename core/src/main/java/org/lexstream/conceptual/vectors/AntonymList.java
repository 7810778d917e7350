package org.lexstream.conceptual.vectors;

import java.util.ArrayList;
import java.util.List;

/** An antonym list: the triples (concept, context, opposite) of Schwab et al. (2002), section 5.3. Immutable. */
public final class AntonymList {
    /** The cosine assigned to a wildcard context. A triple with an explicit context must exceed it to be selected. */
    private static final double WILDCARD_CONTEXT_COSINE = 0.3;

    /** A triple whose {@code context} is {@link ConceptVector#NULL} is a wildcard, written {@code *} in the files. */
    record Triple(int concept, ConceptVector context, ConceptVector opposite) {}

    private final Triple[][] triplesByConcept;
    private final boolean[] opposable;

    AntonymList(int dimensionCount, List<Triple> triples) {
        List<List<Triple>> byConcept = new ArrayList<>();
        for (int concept = 0; concept < dimensionCount; concept++) {
            byConcept.add(new ArrayList<>());
        }
        triples.forEach(triple -> byConcept.get(triple.concept()).add(triple));
        triplesByConcept = new Triple[dimensionCount][];
        opposable = new boolean[dimensionCount];
        for (int concept = 0; concept < dimensionCount; concept++) {
            Triple identity = new Triple(concept, ConceptVector.NULL, ConceptVector.of(concept));
            List<Triple> conceptTriples = byConcept.get(concept);
            triplesByConcept[concept] =
                    conceptTriples.isEmpty() ? new Triple[] {identity} : conceptTriples.toArray(Triple[]::new);
            opposable[concept] = conceptTriples.stream()
                    .anyMatch(triple -> !triple.opposite().equals(identity.opposite()));
        }
    }

    /** Returns whether {@code concept} has an opposite other than itself in at least one context. */
    public boolean isOpposable(int concept) {
        return opposable[concept];
    }

    /**
     * AntiC (section 5.3.2): returns the opposite in the triple whose context has the highest cosine with
     * {@code context}. The first triple wins a tie, except that the opposites of wildcard triples are summed. A concept
     * with no triple is its own opposite (section 5.2).
     */
    public ConceptVector antiC(int concept, ConceptVector context) {
        Triple[] candidates = triplesByConcept[concept];
        if (candidates.length == 1) {
            return candidates[0].opposite();
        }
        ConceptVector opposite = ConceptVector.NULL;
        double maxCosine = -1;
        for (Triple triple : candidates) {
            boolean isWildcard = triple.context().isNull();
            double cosine =
                    isWildcard ? WILDCARD_CONTEXT_COSINE : triple.context().cosine(context);
            if (cosine > maxCosine) {
                maxCosine = cosine;
                opposite = triple.opposite();
            } else if (isWildcard && maxCosine == WILDCARD_CONTEXT_COSINE) {
                opposite = opposite.plus(triple.opposite());
            }
        }
        return opposite;
    }

    /**
     * Adds the mirror of {@code vector}, scaled by {@code weight}, to {@code accumulator}. The mirror replaces each
     * concept with its AntiC and preserves its weight.
     *
     * <p>This is Anti_R with P_i = V_i. The paper's P_i suppresses all but the largest component, which suits a query
     * but would discard information in each round of learning.
     */
    public VectorAccumulator addMirrored(
            VectorAccumulator accumulator, ConceptVector vector, ConceptVector context, double weight) {
        for (int i = 0; i < vector.size(); i++) {
            accumulator.add(antiC(vector.getConceptAt(i), context), weight * vector.getWeightAt(i));
        }
        return accumulator;
    }
}
