package org.lexstream.conceptual.antonymy;

import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.LexicalLinks;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Removes the labels of a {@link RelationClassifier} that are often wrong: a synonym in a sense that the corpus does
 * not use for both words, and an inferred antonym with only one kind of evidence. A relation that a user lists is
 * always kept.
 */
public record RelationVerifier(ConceptSpace space) {
    private static final double MIN_SHARED_SENSE_WEIGHT = 0.4;
    private static final double MIN_RELEVANCE = 0.5;
    /** A synonym in a sense that the dictionary has as a minor one needs this initial rank. */
    private static final int MAX_MINOR_SYNONYM_RANK = 150;
    /** An inferred antonym needs strongly opposite poles, opposite vectors and a close initial rank. */
    private static final double MIN_POLE_OPPOSITION = 0.75;

    private static final double MIN_VECTOR_OPPOSITION = 0.8;
    /** With an opposing affix, weakly opposite poles or opposite vectors suffice. */
    private static final double MIN_POLE_OPPOSITION_WITH_AFFIX = 0.3;

    /**
     * Returns {@code label}, or {@link RelationLabel#RELATED} if it is removed. A null word is undefined.
     *
     * @param rank the one-based initial rank of {@code neighbor} for {@code entry}
     */
    public RelationLabel verifyLabel(
            RelationLabel label, @Nullable WeightedHeadword entry, @Nullable WeightedHeadword neighbor, int rank) {
        if (entry == null || neighbor == null) {
            return label;
        }
        boolean isVerified = switch (label) {
            case RELATED -> true;
            case SAFE_SYNONYM -> areSynonyms(entry, neighbor, true);
            case SYNONYM -> areSynonyms(entry, neighbor, rank <= MAX_MINOR_SYNONYM_RANK);
            case ANTONYM -> areAntonyms(entry.headword(), neighbor.headword(), rank);
        };
        return isVerified ? label : RelationLabel.RELATED;
    }

    /**
     * Returns false if {@link #verifyLabel} would remove any label of the pair. It is much cheaper than classifying.
     *
     * @param headword the headword of {@code entry}, or null if it is undefined
     */
    public boolean mayKeepLabel(Word entry, @Nullable Headword headword, Word neighbor, int rank) {
        long neighborId = neighbor.computeId();
        if (space.isUserDefined(neighborId) || space.getGrammar().areOpposedByAffix(entry.lemma(), neighbor.lemma())) {
            return true;
        }
        if (headword == null) {
            return false;
        }
        // WordNet's links are mutual, so those of the entry suffice.
        LexicalLinks links = headword.links();
        if (links.isListed(neighborId)) {
            return true;
        }
        Headword other =
                rank > RelationClassifier.MAX_MUTUAL_RANK || links.poles().isEmpty()
                        ? null
                        : space.findHeadword(neighborId);
        return other != null && AntonymyScorer.computePoleOpposition(headword, other) > MIN_POLE_OPPOSITION;
    }

    /** {@code isPlausible} tells whether the dictionary has the shared sense as a common one, or the words are close. */
    private boolean areSynonyms(WeightedHeadword first, WeightedHeadword second, boolean isPlausible) {
        Word word = first.headword().word();
        if (!shareSynset(first.headword(), second.headword())
                || space.findListedSynonyms(word).contains(second.headword().word())) {
            return true;
        }
        // Most neighbors of a name are undefined, so its relevance says little.
        boolean areRelevant = word.pos() == WordClass.PROPN
                || (isPlausible && Math.min(first.relevance(), second.relevance()) >= MIN_RELEVANCE);
        return areRelevant && first.computeSharedSenseWeight(second) >= MIN_SHARED_SENSE_WEIGHT;
    }

    private static boolean shareSynset(Headword first, Headword second) {
        return first.senses().stream()
                .mapToInt(Headword.SenseVector::synset)
                .anyMatch(synset -> synset != Headword.SenseVector.NO_SYNSET
                        && second.senses().stream().anyMatch(sense -> sense.synset() == synset));
    }

    private boolean areAntonyms(Headword first, Headword second, int rank) {
        if (AntonymyScorer.getListedAntonymStrength(first, second) > 0) {
            return true;
        }
        double poleOpposition = AntonymyScorer.computePoleOpposition(first, second);
        if (space.getGrammar()
                .areOpposedByAffix(first.word().lemma(), second.word().lemma())) {
            return poleOpposition >= MIN_POLE_OPPOSITION_WITH_AFFIX || haveOppositeVectors(first, second);
        }
        return rank <= RelationClassifier.MAX_MUTUAL_RANK
                && poleOpposition > MIN_POLE_OPPOSITION
                && haveOppositeVectors(first, second);
    }

    private boolean haveOppositeVectors(Headword first, Headword second) {
        return new AntonymyScorer(space).scoreVectors(first, second) > MIN_VECTOR_OPPOSITION;
    }
}
