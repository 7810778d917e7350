package org.lexstream.ranking;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lexstream.distributional.fusion.RankFusion;
import org.lexstream.ranking.features.DictionaryEvidence;

/**
 * Adds the {@link DictionaryEvidence} to the scores from the corpus. Three rules keep the result a thesaurus of the corpus:
 * definitions count only as far as they are relevant, a word without one is scored like its defined peers, and most of the
 * first neighbors must be in the list that the corpus alone gives.
 */
public final class JointScorer {
    /** The weight of the dictionary at full reliability. It is 1 for the rarest words, and that fits the references best. */
    private static final double DICTIONARY_WEIGHT = 0.6;
    /** The penalty for a candidate that the corpus alone does not list, at full reliability, in units of log cosine. */
    private static final double UNLISTED_PENALTY = 1.5;
    /** At most {@link #MAX_UNLISTED_IN_HEAD} of this many first neighbors are such candidates. */
    private static final int HEAD_SIZE = 10;

    private static final int MAX_UNLISTED_IN_HEAD = 2;
    /** An undefined candidate's peers are the defined ones within this many ranks of it by corpus score. */
    private static final int PEER_RADIUS = 10;
    /**
     * An undefined candidate gets a quantile of its peers' scores, which falls from 1 at the first rank toward this value.
     * Undefined words then reach the head as often as defined ones.
     */
    private static final double PEER_QUANTILE = 0.66;

    private final List<DictionaryEvidence.Candidate> candidates;
    private final double[] corpusScores;
    private final double[] scores;
    /** Whether the corpus alone puts the candidate in the published list. */
    private final boolean[] isInCorpusList;

    /** Scores the candidates of {@code evidence}, of which the first have {@code initialScores} from the corpus. */
    JointScorer(double[] initialScores, DictionaryEvidence evidence) {
        candidates = evidence.getCandidates();
        int[] corpusOrder = RankFusion.sortByScore(initialScores);
        int listSize = Math.min(Reranker.MAX_NEIGHBORS, corpusOrder.length);
        isInCorpusList = new boolean[candidates.size()];
        for (int rank = 0; rank < listSize; rank++) {
            isInCorpusList[corpusOrder[rank]] = true;
        }
        corpusScores = extendCorpusScores(initialScores, candidates.size());
        scores = corpusScores.clone();
        if (evidence.getEntryRelevance() > 0) {
            addDictionaryScores(evidence, corpusOrder);
        }
        promoteListedSynonyms();
    }

    /** Returns {@code size} scores, of which those beyond {@code scores} equal that of the last word in the corpus's list. */
    public static double[] extendCorpusScores(double[] scores, int size) {
        double[] extended = Arrays.copyOf(scores, size);
        if (scores.length > 0) {
            double[] sorted = scores.clone();
            Arrays.sort(sorted);
            Arrays.fill(extended, scores.length, size, sorted[Math.max(0, sorted.length - Reranker.MAX_NEIGHBORS)]);
        }
        return extended;
    }

    /** Returns what the dictionary adds to each score. */
    double[] computeDictionaryScores() {
        return IntStream.range(0, scores.length)
                .mapToDouble(i -> scores[i] - corpusScores[i])
                .toArray();
    }

    double[] getScores() {
        return scores;
    }

    private void addDictionaryScores(DictionaryEvidence evidence, int[] corpusOrder) {
        double weight = evidence.getEntryRelevance() * (1 - (1 - DICTIONARY_WEIGHT) * evidence.getEntryReliability());
        for (int rank = 0; rank < scores.length; rank++) {
            int index = rank < corpusOrder.length ? corpusOrder[rank] : rank;
            double relevance = candidates.get(index).relevance();
            double score = relevance * evidence.getScore(index);
            if (relevance < 1) {
                score += (1 - relevance)
                        * computePeerScore(evidence, corpusOrder, Math.min(rank, corpusOrder.length - 1));
            }
            scores[index] +=
                    weight * score - (isInCorpusList[index] ? 0 : UNLISTED_PENALTY * evidence.getEntryReliability());
        }
    }

    /** Returns a quantile of the scores of the defined candidates around {@code rank}, at a radius that includes one. */
    private double computePeerScore(DictionaryEvidence evidence, int[] corpusOrder, int rank) {
        DoubleArrayList peerScores = new DoubleArrayList(2 * PEER_RADIUS + 1);
        for (int radius = PEER_RADIUS;
                peerScores.isEmpty() && radius < 2 * (corpusOrder.length + PEER_RADIUS);
                radius *= 2) {
            for (int peer = Math.max(0, rank - radius);
                    peer < Math.min(corpusOrder.length, rank + radius + 1);
                    peer++) {
                if (candidates.get(corpusOrder[peer]).relevance() > 0) {
                    peerScores.add(evidence.getScore(corpusOrder[peer]));
                }
            }
        }
        if (peerScores.isEmpty()) {
            return 0;
        }
        Arrays.sort(peerScores.elements(), 0, peerScores.size());
        double quantile = PEER_QUANTILE + (1 - PEER_QUANTILE) / Math.sqrt(rank + 1.0);
        return peerScores.getDouble(Math.min(peerScores.size() - 1, (int) (quantile * peerScores.size())));
    }

    /** Moves a synonym that a user listed to the top if the two words have no definitions to compare. */
    private void promoteListedSynonyms() {
        double topScore = Arrays.stream(scores).max().orElse(0);
        for (int i = 0; i < scores.length; i++) {
            DictionaryEvidence.Candidate candidate = candidates.get(i);
            if (candidate.isListed() && candidate.relevance() < 1) {
                scores[i] = Math.nextUp(topScore) + candidate.cosine();
            }
        }
    }

    /**
     * Returns the candidate indexes in final order. A candidate that exceeds the quota of the head follows the head. Its
     * score is lowered accordingly.
     */
    int[] sortCandidates() {
        IntArrayList order = new IntArrayList(scores.length);
        IntArrayList deferred = new IntArrayList();
        int unlistedCount = 0;
        for (int index : RankFusion.sortByScore(scores)) {
            boolean isUnlisted =
                    !isInCorpusList[index] && !candidates.get(index).isListed();
            if (order.size() < HEAD_SIZE && isUnlisted && ++unlistedCount > MAX_UNLISTED_IN_HEAD) {
                deferred.add(index);
            } else {
                order.add(index);
            }
        }
        order.addAll(Math.min(HEAD_SIZE, order.size()), deferred);
        for (int rank = 1; rank < order.size(); rank++) {
            scores[order.getInt(rank)] = Math.min(scores[order.getInt(rank)], scores[order.getInt(rank - 1)]);
        }
        return order.toIntArray();
    }
}
