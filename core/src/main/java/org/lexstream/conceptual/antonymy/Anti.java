package org.lexstream.conceptual.antonymy;

import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.AntonymList;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptHierarchy;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;

/**
 * The antonymy functions and measures on vectors (Schwab et al. 2002, sections 5.4 and 6). The weight P_i assumes
 * vectors with no zero component, so weights and angles are computed after {@link ConceptHierarchy#propagateWeights}.
 * Arguments and results are sparse vectors, as stored.
 */
public final class Anti {
    /** Additive smoothing, which keeps potential antonymy finite if either mass is 0. */
    private static final double SMOOTHING = 0.01;

    private final ConceptHierarchy hierarchy;
    private final AntonymList antonymList;

    /** Creates the functions for the antonym list of {@code type}, or for the combined list if {@code type} is null. */
    public Anti(ConceptInventory inventory, @Nullable AntonymType type) {
        hierarchy = inventory.hierarchy();
        antonymList = inventory.getAntonymList(type);
    }

    /** Anti_R (section 5.4.2): ⊕ P_i × AntiC(C_i, context), where P_i = V_i^(1 + CV(V)) × max(V_i, context_i). */
    public ConceptVector antiR(ConceptVector item, ConceptVector context) {
        float[] itemWeights = hierarchy.propagateWeights(item).toDenseArray(hierarchy.size());
        float[] contextWeights = hierarchy.propagateWeights(context).toDenseArray(hierarchy.size());
        double exponent = 1 + computeCoefficientOfVariation(itemWeights);
        float maxWeight = Float.MIN_VALUE;
        for (float component : itemWeights) {
            maxWeight = Math.max(maxWeight, component);
        }
        VectorAccumulator accumulator = new VectorAccumulator(hierarchy.size());
        for (int i = 0; i < itemWeights.length; i++) {
            // Dividing by maxWeight scales all terms equally and prevents underflow at a high exponent.
            accumulator.add(
                    antonymList.antiC(i, context),
                    StrictMath.pow(itemWeights[i] / maxWeight, exponent) * Math.max(itemWeights[i], contextWeights[i]));
        }
        return accumulator.drainNormalized();
    }

    /** Anti_A (section 5.4.1). */
    public ConceptVector antiA(ConceptVector item) {
        return antiR(item, item);
    }

    /**
     * Manti_Eval (section 6), in radians. It is small for antonyms, but also for synonyms that have no opposite, so it
     * is not a classifier by itself.
     */
    public double mantiEval(ConceptVector a, ConceptVector b, ConceptVector context) {
        ConceptVector items = hierarchy.propagateWeights(a).plus(hierarchy.propagateWeights(b));
        return items.angle(
                hierarchy.propagateWeights(antiR(a, context)).plus(hierarchy.propagateWeights(antiR(b, context))));
    }

    /** Manti_Eval in the context of the two items themselves, as in section 6.1. */
    public double mantiEval(ConceptVector a, ConceptVector b) {
        return mantiEval(a, b, a.plus(b));
    }

    /**
     * Potential antonymy, which the paper mentions without a formula (section 8). This one is the log ratio of the
     * squared weight on opposable concepts to that on other concepts. A positive value predicts that {@code item} has
     * an antonym.
     */
    public double computePotentialAntonymy(ConceptVector item) {
        double opposableMass = SMOOTHING;
        double fixedMass = SMOOTHING;
        for (int i = 0; i < item.size(); i++) {
            double mass = (double) item.getWeightAt(i) * item.getWeightAt(i);
            if (antonymList.isOpposable(item.getConceptAt(i))) {
                opposableMass += mass;
            } else {
                fixedMass += mass;
            }
        }
        return StrictMath.log(opposableMass / fixedMass);
    }

    /** The coefficient of variation, CV (section 5.4.2): the standard deviation of the components over their mean. */
    private static double computeCoefficientOfVariation(float[] components) {
        double sum = 0;
        double sumOfSquares = 0;
        for (float component : components) {
            sum += component;
            sumOfSquares += (double) component * component;
        }
        return sum == 0 ? 0 : Math.sqrt(Math.max(0, components.length * sumOfSquares / (sum * sum) - 1));
    }
}
