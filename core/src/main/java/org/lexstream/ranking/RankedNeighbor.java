package org.lexstream.ranking;

import org.lexstream.text.Word;

/**
 * One neighbor of a {@link RankedEntry}.
 *
 * @param score the final score, comparable only within one list
 * @param initialRank the one-based rank before reranking, or 0 for a neighbor that curation added
 * @param votes the number of the neighbor's samples that the entry's classifier accepted
 * @param samples the number of samples classified, or 0 if the neighbor was not scored
 * @param demoted whether {@code votes} is below the demotion threshold
 */
public record RankedNeighbor(
        Word word,
        float score,
        float cosine,
        int initialRank,
        int votes,
        int samples,
        boolean demoted,
        NeighborLabel label,
        ReviewStatus review) {
    /** Creates a neighbor that has no corpus evidence. */
    static RankedNeighbor createCurated(Word word, float score) {
        return new RankedNeighbor(word, score, 0, 0, 0, 0, false, NeighborLabel.RELATED, ReviewStatus.NONE);
    }

    RankedNeighbor withWord(Word newWord) {
        return new RankedNeighbor(newWord, score, cosine, initialRank, votes, samples, demoted, label, review);
    }

    RankedNeighbor withScore(float newScore) {
        return new RankedNeighbor(word, newScore, cosine, initialRank, votes, samples, demoted, label, review);
    }

    RankedNeighbor withLabel(NeighborLabel newLabel) {
        return newLabel.equals(label)
                ? this
                : new RankedNeighbor(word, score, cosine, initialRank, votes, samples, demoted, newLabel, review);
    }

    RankedNeighbor withReview(ReviewStatus newReview) {
        return new RankedNeighbor(word, score, cosine, initialRank, votes, samples, demoted, label, newReview);
    }
}
