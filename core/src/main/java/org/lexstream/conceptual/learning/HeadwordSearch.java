package org.lexstream.conceptual.learning;

import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import org.lexstream.conceptual.learning.ConceptSpace.Match;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.text.WordClass;

/** Finds the best headwords of one class for one query, among those of a {@link ConceptSpace}. Single use. */
public final class HeadwordSearch {
    /** {@link #findCloseMatches} reads the headwords whose main concept has at least this weight in the query. */
    private static final double MIN_MAIN_CONCEPT_WEIGHT = 0.2;

    private final ConceptSpace space;
    private final HeadwordTable table;
    private final WordClass pos;
    private final int limit;
    private final float[] dense;
    private final PriorityQueue<Match> topMatches = new PriorityQueue<>(Match.BEST_FIRST.reversed());

    /** Creates a search for up to {@code limit} headwords of the class {@code pos} that are close to {@code vector}. */
    public HeadwordSearch(ConceptSpace space, ConceptVector vector, WordClass pos, int limit) {
        this.space = space;
        this.pos = pos;
        this.limit = limit;
        table = space.getBaseHeadwords();
        dense = vector.toDenseArray(space.getInventory().getDimensionCount());
    }

    /** Returns the dot product of the query's vector with that of {@code headword}. */
    public double computeCosine(Headword headword) {
        return headword.vector().dot(dense);
    }

    /** Returns the headwords with the highest positive cosine, best first. */
    List<Match> findNearest() {
        for (int index = table.getClassStart(pos); index < table.getClassEnd(pos); index++) {
            if (isCompetitive(table.computeDotProduct(index, dense))) {
                offerBase(table.getHeadword(index), this::computeCosine);
            }
        }
        return finishSearch(this::computeCosine);
    }

    /**
     * Returns the headwords with the highest positive score, best first, by a scan of the class. A base headword is
     * scored only if its cosine reaches {@code minCosine} or {@code links} list it.
     */
    public List<Match> findBestMatches(LexicalLinks links, double minCosine, ToDoubleFunction<Headword> scorer) {
        for (int index = table.getClassStart(pos); index < table.getClassEnd(pos); index++) {
            if (table.computeDotProduct(index, dense) >= minCosine || links.isListed(table.getId(index))) {
                offerBase(table.getHeadword(index), scorer);
            }
        }
        return finishSearch(scorer);
    }

    /**
     * Like {@link #findBestMatches}, but reads only the {@code synonyms} and the headwords whose main concept is a
     * major one of the query, which is a few percent of the class.
     *
     * @param maxBonus the most by which the score of a headword other than a synonym exceeds its cosine
     */
    public List<Match> findCloseMatches(
            WeightedIdSet synonyms, double minCosine, double maxBonus, ToDoubleFunction<Headword> scorer) {
        table.findAll(synonyms)
                .filter(synonym -> synonym.word().pos() == pos)
                .forEach(synonym -> offerBase(synonym, scorer));
        for (int concept = 0; concept < dense.length; concept++) {
            if (dense[concept] < MIN_MAIN_CONCEPT_WEIGHT) {
                continue;
            }
            int end = table.findConceptStart(pos, concept + 1);
            for (int index = table.findConceptStart(pos, concept); index < end; index++) {
                double cosine = table.computeDotProduct(index, dense);
                if (cosine >= minCosine
                        && isCompetitive(cosine + maxBonus)
                        && synonyms.getStrength(table.getId(index)) == 0) {
                    offerBase(table.getHeadword(index), scorer);
                }
            }
        }
        return finishSearch(scorer);
    }

    private List<Match> finishSearch(ToDoubleFunction<Headword> scorer) {
        for (Headword headword : space.getDefinedHeadwords()) {
            if (headword.word().pos() == pos) {
                offer(headword, scorer.applyAsDouble(headword));
            }
        }
        return topMatches.stream().sorted(Match.BEST_FIRST).toList();
    }

    /** A user's definition replaces the base headword. */
    private void offerBase(Headword headword, ToDoubleFunction<Headword> scorer) {
        if (!space.isUserDefined(headword.id())) {
            offer(headword, scorer.applyAsDouble(headword));
        }
    }

    private void offer(Headword headword, double score) {
        if (isCompetitive(score)) {
            topMatches.add(new Match(headword, score));
            if (topMatches.size() > limit) {
                topMatches.remove();
            }
        }
    }

    private boolean isCompetitive(double score) {
        return score > 0
                && (topMatches.isEmpty()
                        || topMatches.size() < limit
                        || score >= topMatches.element().score());
    }
}
