package org.lexstream.conceptual.antonymy;

import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptVector;

/**
 * The lexical antonymy functions (Schwab et al. 2002, sections 5.1 and 5.5). Each returns the opposite vector, whose
 * neighborhood contains the antonyms. A word with no opposite is its own antonym.
 */
final class AntiLex {
    /** A word's contextualized vector and its opposite. */
    record VectorPair(ConceptVector item, ConceptVector opposite) {}

    /**
     * The weight of the word's overall vector in context. It is positive because a single gloss often omits the axis of
     * symmetry.
     */
    private static final double WORD_VECTOR_WEIGHT = 0.5;

    private final ConceptSpace space;
    private final Anti anti;

    /** Creates the functions for the antonym list of {@code type}, or for the combined list if {@code type} is null. */
    AntiLex(ConceptSpace space, @Nullable AntonymType type) {
        this.space = space;
        anti = new Anti(space.getInventory(), type);
    }

    /** AntiLex_S: the opposite of {@code item} in {@code context}, with {@code referent} as the axis of symmetry. */
    VectorPair antiLexS(Headword item, Headword context, Headword referent) {
        ConceptVector contextualized = contextualize(item, context);
        return new VectorPair(contextualized, anti.antiR(contextualized, contextualize(referent, context)));
    }

    /** AntiLex_R: the context is also the axis of symmetry. */
    VectorPair antiLexR(Headword item, Headword context) {
        return antiLexS(item, context, context);
    }

    /** AntiLex_B: the referent is also the context. */
    VectorPair antiLexB(Headword item, Headword referent) {
        return antiLexS(item, referent, referent);
    }

    /** AntiLex_A: the item is its own context and referent, so all senses contribute. */
    VectorPair antiLexA(Headword item) {
        return new VectorPair(item.vector(), anti.antiA(item.vector()));
    }

    private ConceptVector contextualize(Headword word, Headword context) {
        return word.word().equals(context.word())
                ? word.vector()
                : word.contextualizeStrongly(
                        context.vector(), space.getInventory().hierarchy(), WORD_VECTOR_WEIGHT);
    }
}
