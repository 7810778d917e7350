package org.lexstream.conceptual.antonymy;

import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.LexicalLinks;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Assigns a {@link RelationLabel} to each neighbor of one entry. A label depends only on the two results of
 * {@link ConceptSpace#findHeadword(Word)} and on the two ranks. Not thread-safe.
 */
public final class RelationClassifier {
    /** Two words are mutual neighbors if each has at most this rank in the other's initial list. */
    public static final int MAX_MUTUAL_RANK = 20;

    /** The antonym thresholds. Antonyms share contexts, so mutual neighbors need a lower score. */
    private static final double MUTUAL_NEIGHBOR_THRESHOLD = 0.7;

    private static final double DEFAULT_THRESHOLD = 1.1;

    /** The full score is computed only if the estimate exceeds this fraction of the threshold, or an affix matches. */
    private static final double MIN_ESTIMATE_RATIO = 0.35;

    private final ConceptSpace space;
    private final Word entry;
    private final @Nullable Headword headword;
    private final long entryId;
    private final LexicalLinks links;
    private final AntonymyScorer scorer;
    private final float[] denseVector;
    private final float[] denseMirrorVector;

    public RelationClassifier(ConceptSpace space, Word entry) {
        this.space = space;
        this.entry = entry;
        headword = space.findHeadword(entry);
        entryId = entry.computeId();
        links = headword == null ? LexicalLinks.NONE : headword.links();
        scorer = new AntonymyScorer(space);
        ConceptVector vector = headword == null ? ConceptVector.NULL : headword.vector();
        denseVector = vector.toDenseArray(space.getInventory().getDimensionCount());
        denseMirrorVector = scorer.mirrorVector(vector, vector).toDenseArray(denseVector.length);
    }

    /**
     * Returns the label of {@code neighbor}.
     *
     * @param rank the 1-based rank of the neighbor in the entry's initial list, or 0 if absent
     * @param reverseRank the 1-based rank of the entry in the neighbor's initial list, or 0 if absent
     */
    public RelationLabel classifyNeighbor(Word neighbor, int rank, int reverseRank) {
        boolean isMutual = Math.min(rank, reverseRank) > 0 && Math.max(rank, reverseRank) <= MAX_MUTUAL_RANK;
        boolean isProperNoun = entry.pos() == WordClass.PROPN;
        Headword neighborHeadword = space.findHeadword(neighbor);
        long neighborId = neighborHeadword == null ? neighbor.computeId() : neighborHeadword.id();
        LexicalLinks neighborLinks = neighborHeadword == null ? LexicalLinks.NONE : neighborHeadword.links();
        if (links.antonyms().getStrength(neighborId) > 0
                || neighborLinks.antonyms().getStrength(entryId) > 0) {
            return RelationLabel.ANTONYM;
        }
        float strength = links.synonyms().getStrength(neighborId);
        float reverseStrength = neighborLinks.synonyms().getStrength(entryId);
        if (strength > 0 || reverseStrength > 0) {
            boolean isSafe = !isProperNoun
                    && isSafeSynonymFor(strength, headword)
                    && isSafeSynonymFor(reverseStrength, neighborHeadword);
            return isSafe ? RelationLabel.SAFE_SYNONYM : RelationLabel.SYNONYM;
        }
        return !isProperNoun && inferAntonym(neighbor, neighborHeadword, isMutual)
                ? RelationLabel.ANTONYM
                : RelationLabel.RELATED;
    }

    /**
     * Returns whether the pair is classified as antonyms without a direct dictionary link.
     *
     * @param neighborHeadword the headword of {@code neighbor}, or null if it has none
     */
    public boolean inferAntonym(Word neighbor, @Nullable Headword neighborHeadword, boolean isMutual) {
        boolean hasOpposingAffix = space.getGrammar().areOpposedByAffix(entry.lemma(), neighbor.lemma());
        if (headword == null || neighborHeadword == null) {
            return hasOpposingAffix && isMutual;
        }
        double threshold = isMutual ? MUTUAL_NEIGHBOR_THRESHOLD : DEFAULT_THRESHOLD;
        double estimate = AntonymyScorer.scoreCosines(
                        neighborHeadword.vector().dot(denseMirrorVector),
                        neighborHeadword.vector().dot(denseVector))
                + AntonymyScorer.computePoleOpposition(headword, neighborHeadword);
        return (hasOpposingAffix || estimate > MIN_ESTIMATE_RATIO * threshold)
                && scorer.scoreIndirectEvidence(headword, neighborHeadword) > threshold;
    }

    /**
     * Returns whether a synonym link is safe from the side of {@code word}: either {@code word} lists it in a common
     * sense, or only the other word lists it and {@code word} has a single sense.
     */
    private static boolean isSafeSynonymFor(float strength, @Nullable Headword word) {
        return word == null
                || (!word.offensive()
                        && (strength == 1 || (strength == 0 && word.senses().size() == 1)));
    }
}
