package org.lexstream.distributional.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassifierScorerTest {
    private static final NegativeSelection PAPER_SELECTION = new NegativeSelection.FixedRanks(List.of(10, 15, 20));
    private static final NegativeSelection TAIL_SELECTION = new NegativeSelection.Tail(20, 8, 32);
    private static final int ENTRY_FEATURE = 1;
    private static final int OTHER_FEATURE = 2;

    private static FeatureVectors createSamples(int feature, int sampleCount) {
        return new FeatureVectors(
                IntStream.generate(() -> feature).limit(sampleCount).toArray(),
                IntStream.rangeClosed(1, sampleCount).toArray());
    }

    /** Returns neighbors of 10 samples each, of which only the first shares the entry's feature. */
    private static List<FeatureVectors> createNeighbors(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> createSamples(i == 0 ? ENTRY_FEATURE : OTHER_FEATURE, 10))
                .toList();
    }

    private static ClassifierScorer createScorer(NegativeSelection selection) {
        return new ClassifierScorer(new ClassifierConfig(1, 0.1, selection));
    }

    @Test
    void fixedRanksScoreAllNeighborsExceptTheNegatives() {
        Votes votes = createScorer(PAPER_SELECTION).computeVotes(createSamples(ENTRY_FEATURE, 10), createNeighbors(25));

        assertThat(votes.positiveCounts()).startsWith(10, 0, 0);
        assertThat(IntStream.range(0, 25).filter(i -> votes.sampleCounts()[i] == 0))
                .containsExactly(9, 14, 19);
        assertThat(IntStream.range(0, 25).filter(i -> !votes.isDemoted(i, 3))).containsExactly(0, 9, 14, 19);
    }

    @Test
    void tailSelectionScoresAtMostHalfOfTheListWithBoundedNegatives() {
        Votes votes = createScorer(TAIL_SELECTION).computeVotes(createSamples(ENTRY_FEATURE, 10), createNeighbors(5));

        assertThat(votes.sampleCounts()).containsExactly(10, 10, 0, 0, 0);
        assertThat(votes.positiveCounts()).containsExactly(10, 0, 0, 0, 0);
        assertThat(TAIL_SELECTION.selectNegatives(createNeighbors(150)))
                .hasSize(8)
                .allMatch(samples -> samples.size() == 4);
    }

    @Test
    void listThatIsTooShortIsNotScored() {
        FeatureVectors entry = createSamples(ENTRY_FEATURE, 10);
        assertThat(createScorer(PAPER_SELECTION)
                        .computeVotes(entry, createNeighbors(19))
                        .sampleCounts())
                .containsOnly(0);
        assertThat(createScorer(TAIL_SELECTION).crossValidate(entry, createNeighbors(1), 5))
                .isEmpty();
    }

    @Test
    void retrainingDiscardsThePreviousModel() {
        ClassifierScorer scorer = createScorer(TAIL_SELECTION);
        assertThat(scorer.crossValidate(createSamples(ENTRY_FEATURE, 10), createNeighbors(20), 5))
                .hasValue(1);
        assertThat(scorer.computeVotes(createSamples(3, 10), createNeighbors(20))
                        .positiveCounts())
                .containsOnly(0);
    }

    @Test
    void smallSampleIsNotPenalized() {
        Votes votes = new Votes(new int[] {16, 1, 0, 30, 2}, new int[] {32, 2, 0, 32, 32});
        assertThat(votes.computeExcessVotes()).containsExactly(0, 0, 0, 14 / 32.0, -14 / 32.0);
    }
}
