package org.lexstream.conceptual.antonymy;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.ConceptSpace.Match;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.HeadwordSearch;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.text.Word;

/**
 * One antonym query: the step from the opposite vector to words (Schwab et al. 2002, section 5.5.2). The paper takes
 * the nearest words by angle. Those of an {@link AntiLex} vector are often rare words, so candidates are
 * filtered by {@link AntonymyScorer} and ranked by dictionary links, frequency and distributional rank as well.
 */
final class AntonymSearch {
    private static final int MAX_CANDIDATES = 200;

    /** The minimum cosine with the opposite vector for a candidate that is not a listed antonym. */
    private static final double MIN_UNLISTED_COSINE = 0.6;

    /** The margin by which a candidate's cosine with the opposite vector must exceed its cosine with the item. */
    private static final double MIN_COSINE_MARGIN = 0.15;

    /** An item whose cosine with its own opposite reaches this value is a fixed point, with no inferred antonym. */
    private static final double FIXED_POINT_COSINE = 0.75;

    private static final double LISTED_ANTONYM_WEIGHT = 0.8;
    private static final double POLE_OPPOSITION_WEIGHT = 0.15;
    private static final double FAMILIARITY_WEIGHT = 0.05;
    private static final double NEIGHBOR_RANK_WEIGHT = 0.25;

    private final ConceptSpace space;
    private final CorpusStatistics corpus;
    private final AntonymyScorer scorer;
    private final Headword word;
    private final ConceptVector itemVector;
    private final ConceptVector oppositeVector;
    private final boolean constrained;

    AntonymSearch(
            ConceptSpace space,
            CorpusStatistics corpus,
            Headword word,
            @Nullable Headword context,
            @Nullable Headword referent,
            @Nullable AntonymType type) {
        this.space = space;
        this.corpus = corpus;
        this.word = word;
        scorer = new AntonymyScorer(space);
        AntiLex antiLex = new AntiLex(space, type);
        AntiLex.VectorPair vectors;
        if (context == null) {
            vectors = referent == null ? antiLex.antiLexA(word) : antiLex.antiLexB(word, referent);
        } else {
            vectors = referent == null ? antiLex.antiLexR(word, context) : antiLex.antiLexS(word, context, referent);
        }
        itemVector = vectors.item();
        oppositeVector = vectors.opposite();
        constrained = context != null || referent != null || type != null;
    }

    ConceptVector getOppositeVector() {
        return oppositeVector;
    }

    /** Returns up to {@code limit} antonyms, best first. The list is empty if the word is its own antonym. */
    List<Match> findAntonyms(int limit) {
        HeadwordSearch search =
                new HeadwordSearch(space, oppositeVector, word.word().pos(), MAX_CANDIDATES);
        List<Headword> candidates = search
                .findBestMatches(
                        word.links(),
                        MIN_UNLISTED_COSINE,
                        candidate -> estimateScore(candidate, search.computeCosine(candidate)))
                .stream()
                .map(Match::headword)
                .filter(this::isOpposed)
                .toList();
        double maxListedCosine = candidates.stream()
                .filter(candidate -> AntonymyScorer.getListedAntonymStrength(word, candidate) > 0)
                .mapToDouble(candidate -> candidate.vector().cosine(oppositeVector))
                .max()
                .orElse(1);
        List<Word> neighbors = corpus.getNeighbors(word.word());
        return candidates.stream()
                .map(candidate -> new Match(
                        candidate, computeScore(candidate, maxListedCosine, neighbors.indexOf(candidate.word()))))
                .sorted(Match.BEST_FIRST)
                .limit(limit)
                .toList();
    }

    /** A cheap score that preselects candidates from the whole lexicon. Listed antonyms always pass. */
    private double estimateScore(Headword candidate, double cosine) {
        if (AntonymyScorer.getListedAntonymStrength(word, candidate) > 0) {
            return Double.MAX_VALUE;
        }
        return cosine < MIN_UNLISTED_COSINE
                ? 0
                : cosine + FAMILIARITY_WEIGHT * StrictMath.log1p(candidate.familiarity());
    }

    /**
     * Scores a candidate. Listed antonyms are pooled over all senses, so a constrained search scales their bonus by the
     * squared ratio of their cosine to {@code maxListedCosine}.
     *
     * @param neighborIndex the candidate's index in the word's distributional neighbors, or -1
     */
    private double computeScore(Headword candidate, double maxListedCosine, int neighborIndex) {
        double cosine = candidate.vector().cosine(oppositeVector);
        double cosineRatio = constrained ? cosine / maxListedCosine : 1;
        float listedStrength = AntonymyScorer.getListedAntonymStrength(word, candidate);
        double corpusFrequency = (double) corpus.getFrequency(candidate.word());
        double score = cosine;
        score += LISTED_ANTONYM_WEIGHT * listedStrength * cosineRatio * cosineRatio;
        score += POLE_OPPOSITION_WEIGHT * AntonymyScorer.computePoleOpposition(word, candidate);
        score += FAMILIARITY_WEIGHT * StrictMath.log1p(candidate.familiarity());
        score += FAMILIARITY_WEIGHT / 2 * StrictMath.log1p(corpusFrequency);
        if (neighborIndex >= 0) {
            score += NEIGHBOR_RANK_WEIGHT / Math.sqrt(1 + neighborIndex / 10.0);
        }
        return score;
    }

    private boolean isOpposed(Headword candidate) {
        boolean isListed = AntonymyScorer.getListedAntonymStrength(word, candidate) > 0;
        if (candidate.id() == word.id() || (candidate.offensive() && !isListed)) {
            return false;
        }
        boolean isCloserToOpposite =
                candidate.vector().cosine(oppositeVector) > candidate.vector().cosine(itemVector) + MIN_COSINE_MARGIN;
        if (isListed) {
            return isCloserToOpposite || !constrained;
        }
        // An unconstrained search has no context to filter candidates, so it requires twice the score.
        return isCloserToOpposite
                && oppositeVector.cosine(itemVector) < FIXED_POINT_COSINE
                && scorer.scorePair(word, candidate) > (constrained ? 1 : 2) * AntonymyScorer.ANTONYM_THRESHOLD;
    }
}
