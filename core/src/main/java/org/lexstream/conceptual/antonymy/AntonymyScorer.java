package org.lexstream.conceptual.antonymy;

import java.util.List;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.learning.LexicalLinks;
import org.lexstream.conceptual.vectors.AntonymList;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.language.GlossGrammar;

/**
 * A linear antonymy score over vectors, dictionary links and affixes. The weights are rounded from a logistic
 * regression that separated held-out WordNet antonyms from other distributional neighbors. Not thread-safe.
 */
public final class AntonymyScorer {
    /** The lower bound of all scores, and the score of a pair with an unknown word. */
    public static final double MIN_SCORE = -3;

    /** A queried pair is classified as antonyms above this score. */
    public static final double ANTONYM_THRESHOLD = 0.27;

    private static final double LISTED_ANTONYM_WEIGHT = 2;
    private static final double LISTED_SYNONYM_WEIGHT = -1.2;
    private static final double MIRROR_COSINE_WEIGHT = 0.75;
    private static final double COSINE_WEIGHT = -0.55;
    private static final double SENSE_OPPOSITION_WEIGHT = 0.9;
    private static final double SENSE_SIMILARITY_WEIGHT = -0.2;
    private static final double AFFIX_WEIGHT = 1.1;
    private static final int MAX_SENSES_COMPARED = 6;

    private final AntonymList antonymList;
    private final GlossGrammar grammar;
    private final VectorAccumulator accumulator;

    public AntonymyScorer(ConceptSpace space) {
        antonymList = space.getInventory().combinedAntonymList();
        grammar = space.getGrammar();
        accumulator = new VectorAccumulator(space.getInventory().getDimensionCount());
    }

    /** Returns the score from all evidence. It is symmetric in {@code a} and {@code b}. */
    public double scorePair(Headword a, Headword b) {
        return LISTED_ANTONYM_WEIGHT * getListedAntonymStrength(a, b)
                + (areListedSynonyms(a, b) ? LISTED_SYNONYM_WEIGHT : 0)
                + scoreIndirectEvidence(a, b);
    }

    /** Returns the score without the direct synonym and antonym links between {@code a} and {@code b}. */
    public double scoreIndirectEvidence(Headword a, Headword b) {
        double cosine = a.vector().cosine(b.vector());
        double mirrorCosine = computeMirrorCosine(a.vector(), b.vector());
        double affixScore = 0;
        if (grammar.areOpposedByAffix(a.word().lemma(), b.word().lemma())) {
            // The vectors gate the affix feature, which would otherwise match sign/design (unrelated) and
            // valuable/invaluable (similar).
            affixScore = AFFIX_WEIGHT * Math.max(0, Math.min(1, 4 * mirrorCosine) - Math.max(0, cosine - mirrorCosine));
        }
        return computePoleOpposition(a, b) + affixScore + scoreCosines(mirrorCosine, cosine) + scoreSenses(a, b);
    }

    /** Returns the part of the score that depends only on word and sense vectors. */
    public double scoreVectors(Headword a, Headword b) {
        return scoreCosines(
                        computeMirrorCosine(a.vector(), b.vector()), a.vector().cosine(b.vector()))
                + scoreSenses(a, b);
    }

    /** Returns the strength of an antonym link in either direction, or 0. */
    public static float getListedAntonymStrength(Headword a, Headword b) {
        return Math.max(
                a.links().antonyms().getStrength(b.id()), b.links().antonyms().getStrength(a.id()));
    }

    /** Returns the strength of a synonym link in either direction, or 0. */
    public static float getListedSynonymStrength(Headword a, Headword b) {
        return Math.max(
                a.links().synonyms().getStrength(b.id()), b.links().synonyms().getStrength(a.id()));
    }

    public static boolean areListedSynonyms(Headword a, Headword b) {
        return getListedSynonymStrength(a, b) > 0;
    }

    /** Returns the strength with which {@code a} and {@code b} are linked to opposite poles, in [0, 1]. */
    static float computePoleOpposition(Headword a, Headword b) {
        LexicalLinks first = a.links();
        LexicalLinks second = b.links();
        return Math.max(
                first.oppositePoles().computeMaxOverlap(second.poles()),
                second.oppositePoles().computeMaxOverlap(first.poles()));
    }

    /** Combines one word's cosine with the other's mirror and its cosine with the other's vector. */
    static double scoreCosines(double mirrorCosine, double cosine) {
        return MIRROR_COSINE_WEIGHT * mirrorCosine + COSINE_WEIGHT * cosine;
    }

    ConceptVector mirrorVector(ConceptVector vector, ConceptVector context) {
        return antonymList.addMirrored(accumulator, vector, context, 1).drainNormalized();
    }

    private double computeMirrorCosine(ConceptVector a, ConceptVector b) {
        return (mirrorVector(a, b).cosine(b) + mirrorVector(b, a).cosine(a)) / 2;
    }

    /**
     * Scores the most opposed and the most similar sense pair, since summing senses hides an opposition between two of
     * them. The operands are ordered by word, which makes the result symmetric.
     */
    private double scoreSenses(Headword a, Headword b) {
        boolean isOrdered = a.word().compareTo(b.word()) <= 0;
        List<SenseVector> otherSenses = getComparedSenses(isOrdered ? b : a);
        double maxOpposition = 0;
        double maxSimilarity = 0;
        for (SenseVector sense : getComparedSenses(isOrdered ? a : b)) {
            ConceptVector mirror = mirrorVector(sense.vector(), sense.vector());
            for (SenseVector other : otherSenses) {
                double weight = Math.sqrt(Math.sqrt((double) sense.weight() * other.weight()));
                double gain =
                        weight * (mirror.cosine(other.vector()) - sense.vector().cosine(other.vector()));
                maxOpposition = Math.max(maxOpposition, gain);
                maxSimilarity = Math.max(maxSimilarity, -gain);
            }
        }
        return SENSE_OPPOSITION_WEIGHT * maxOpposition + SENSE_SIMILARITY_WEIGHT * maxSimilarity;
    }

    private static List<SenseVector> getComparedSenses(Headword word) {
        return word.senses()
                .subList(0, Math.min(MAX_SENSES_COMPARED, word.senses().size()));
    }
}
