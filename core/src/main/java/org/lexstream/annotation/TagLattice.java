package org.lexstream.annotation;

import java.util.Arrays;

/**
 * The beam search over the tag sequences of one sentence. A hypothesis is an index into parallel arrays, and those of
 * the last token are the beam. Of the hypotheses that end in the same two tags, only the best is kept. Not thread-safe.
 */
final class TagLattice {
    /** Hypotheses whose score is at most this fraction of the best score are pruned. */
    private static final double BEAM_THRESHOLD = 0.005;

    private final double[][][] historyOdds;

    private final double[] tagScores;

    private int[] tags;
    private int[] predecessors;

    /** Relative to the best hypothesis of the previous token, which prevents underflow in long sentences. */
    private double[] scores;

    private int beamStart;
    private int beamEnd = 1;
    private int bestHypothesis;
    private int nextBeamEnd;
    private double bestNextScore;
    private int tokenCount;

    /**
     * @param historyOdds indexed by second-last tag, last tag and current tag; the highest index of the first two
     *     stands for a position before the sentence
     */
    TagLattice(double[][][] historyOdds, int sentenceLength) {
        this.historyOdds = historyOdds;
        int startTag = historyOdds.length - 1;
        tagScores = new double[startTag];
        int capacity = 3 * sentenceLength + startTag;
        tags = new int[capacity];
        predecessors = new int[capacity];
        scores = new double[capacity];
        tags[0] = startTag;
        scores[0] = 1;
    }

    /** Adds a token. The probability of each tag, from {@code wordOdds} and the history, is multiplied by its weight. */
    void extend(double[] wordOdds, double[] weights) {
        nextBeamEnd = beamEnd;
        bestNextScore = 0;
        for (int hypothesis = beamStart; hypothesis < beamEnd; hypothesis++) {
            if (scores[hypothesis] > scores[bestHypothesis] * BEAM_THRESHOLD) {
                extendHypothesis(hypothesis, wordOdds, weights);
            }
        }
        beamStart = beamEnd;
        beamEnd = nextBeamEnd;
        bestHypothesis = beamStart;
        for (int hypothesis = beamStart + 1; hypothesis < beamEnd; hypothesis++) {
            bestHypothesis = scores[hypothesis] > scores[bestHypothesis] ? hypothesis : bestHypothesis;
        }
        tokenCount++;
    }

    private void extendHypothesis(int hypothesis, double[] wordOdds, double[] weights) {
        double[] history = historyOdds[tags[predecessors[hypothesis]]][tags[hypothesis]];
        double normalizer = 0;
        for (int tag = 0; tag < wordOdds.length; tag++) {
            normalizer += wordOdds[tag] * history[tag];
        }
        double scale = scores[hypothesis] / scores[bestHypothesis] / normalizer;
        // Scores are positive, so their bits have the same order, and the maximum of integers needs no branch.
        long maxScoreBits = Double.doubleToRawLongBits(bestNextScore);
        for (int tag = 0; tag < wordOdds.length; tag++) {
            tagScores[tag] = scale * wordOdds[tag] * history[tag] * weights[tag];
            maxScoreBits = Math.max(maxScoreBits, Double.doubleToRawLongBits(tagScores[tag]));
        }
        bestNextScore = Double.longBitsToDouble(maxScoreBits);
        for (int tag = 0; tag < wordOdds.length; tag++) {
            if (tagScores[tag] > bestNextScore * BEAM_THRESHOLD) {
                addHypothesis(hypothesis, tag, tagScores[tag]);
            }
        }
    }

    private void addHypothesis(int predecessor, int tag, double score) {
        int index = beamEnd;
        while (index < nextBeamEnd && (tags[index] != tag || tags[predecessors[index]] != tags[predecessor])) {
            index++;
        }
        if (index == tags.length) {
            tags = Arrays.copyOf(tags, 2 * index);
            predecessors = Arrays.copyOf(predecessors, 2 * index);
            scores = Arrays.copyOf(scores, 2 * index);
        }
        if (index == nextBeamEnd || score > scores[index]) {
            tags[index] = tag;
            predecessors[index] = predecessor;
            scores[index] = score;
        }
        nextBeamEnd = Math.max(nextBeamEnd, index + 1);
    }

    /** Returns the tag of each token in the best hypothesis. */
    int[] findBestTags() {
        int[] bestTags = new int[tokenCount];
        int hypothesis = bestHypothesis;
        for (int i = tokenCount - 1; i >= 0; i--) {
            bestTags[i] = tags[hypothesis];
            hypothesis = predecessors[hypothesis];
        }
        return bestTags;
    }
}
