package org.lexstream.conceptual.learning;

import java.util.List;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;

/**
 * The learning formulas (Schwab et al. 2002, sections 4.4 and 7): a sense vector from its terms, and a word vector from
 * its senses. Not thread-safe.
 */
final class VectorLearner {
    static final int ROUND_COUNT = 3;

    /** The weights of a sense's links, relative to 1 for the first term of its gloss. */
    static final float SYNONYM_WEIGHT = 0.7f;

    static final float ANTONYM_WEIGHT = -1.5f;
    static final float RELATED_WEIGHT = 0.4f;

    /** The coefficients of a kernel component: one for the sense's weight, one for its agreement with the gloss. */
    private static final float KERNEL_FREQUENCY_WEIGHT = 0.3f;

    private static final float KERNEL_AGREEMENT_WEIGHT = 2;

    private final ConceptInventory inventory;
    private final boolean useAntonymy;
    private final VectorAccumulator accumulator;

    /**
     * Creates a learner for {@code inventory}.
     *
     * @param useAntonymy if false, a negated term contributes its own vector, as in the paper's baseline
     */
    VectorLearner(ConceptInventory inventory, boolean useAntonymy) {
        this.inventory = inventory;
        this.useAntonymy = useAntonymy;
        accumulator = new VectorAccumulator(inventory.getDimensionCount());
    }

    /** Adds a term to the current sense. A negative {@code weight} adds the mirror of {@code vector}. */
    void addTerm(ConceptVector vector, float weight) {
        if (weight < 0 && useAntonymy) {
            inventory.combinedAntonymList().addMirrored(accumulator, vector, vector, -weight);
        } else {
            accumulator.add(vector, Math.abs(weight));
        }
    }

    /**
     * Returns the vector of the current sense and starts the next one.
     *
     * @param kernelVectors the kernel vectors of the words that have this sense, each with the sense's weight in that
     *     word. The kernel does not specify a sense, so its influence grows with the sense's weight and with the
     *     gloss's agreement.
     */
    ConceptVector finishSense(List<SenseVector> kernelVectors) {
        ConceptVector glossVector = accumulator.drainPruned();
        if (kernelVectors.isEmpty()) {
            return glossVector;
        }
        accumulator.add(glossVector, 1);
        for (SenseVector kernel : kernelVectors) {
            ConceptVector kernelVector = kernel.vector();
            for (int i = 0; i < kernelVector.size(); i++) {
                float agreement = glossVector.getWeightOf(kernelVector.getConceptAt(i));
                float kernelWeight = KERNEL_FREQUENCY_WEIGHT * kernel.weight() * kernel.weight()
                        + KERNEL_AGREEMENT_WEIGHT * agreement * agreement;
                accumulator.add(kernelVector.getConceptAt(i), kernelVector.getWeightAt(i) * kernelWeight);
            }
        }
        return accumulator.drainPruned();
    }

    /**
     * Returns the weighted sum of {@code senses} and {@code priorVector}, the kernel or base vector, which has weight
     * 1.
     */
    ConceptVector computeWordVector(ConceptVector priorVector, List<SenseVector> senses) {
        if (priorVector.isNull() && senses.size() == 1) {
            return senses.getFirst().vector();
        }
        accumulator.add(priorVector, 1);
        for (SenseVector sense : senses) {
            accumulator.add(sense.vector(), sense.weight());
        }
        return accumulator.drainPruned();
    }
}
