package org.lexstream.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The ranks at which a thesaurus lists the gold-standard words of each entry. An entry with no list scores 0.
 */
final class ThesaurusScores {
    private static final int MAX_RANK = 100;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record EntryResult(String entry, int[] hitRanks, int expectedCount) {}

    private final List<EntryResult> entries;

    private ThesaurusScores(List<EntryResult> entries) {
        this.entries = entries;
    }

    /**
     * Scores {@code thesaurus}. Its lists are restricted to {@code vocabulary} first, so that thesauri are
     * comparable.
     */
    static ThesaurusScores of(Thesaurus thesaurus, GoldStandard goldStandard, Set<String> vocabulary) {
        return new ThesaurusScores(goldStandard.related().entrySet().stream()
                .map(row -> scoreEntry(
                        row.getKey(),
                        removeAll(
                                thesaurus.getNeighbors(row.getKey()),
                                goldStandard.excluded().getOrDefault(row.getKey(), Set.of())),
                        row.getValue(),
                        vocabulary))
                .toList());
    }

    private static List<String> removeAll(List<String> words, Set<String> excluded) {
        return words.stream().filter(word -> !excluded.contains(word)).toList();
    }

    private static EntryResult scoreEntry(
            String entry, List<String> neighbors, Set<String> expected, Set<String> vocabulary) {
        List<String> inVocabulary =
                neighbors.stream().filter(vocabulary::contains).limit(MAX_RANK).toList();
        int[] hitRanks = IntStream.rangeClosed(1, inVocabulary.size())
                .filter(rank -> expected.contains(inVocabulary.get(rank - 1)))
                .toArray();
        return new EntryResult(entry, hitRanks, expected.size());
    }

    ThesaurusScores filter(Predicate<String> entryFilter) {
        return new ThesaurusScores(entries.stream()
                .filter(result -> entryFilter.test(result.entry))
                .toList());
    }

    List<String> getEntries() {
        return entries.stream().map(EntryResult::entry).toList();
    }

    int size() {
        return entries.size();
    }

    double getMeanExpectedCount() {
        return entries.stream().mapToInt(EntryResult::expectedCount).average().orElse(0);
    }

    /** Returns the percentage of all gold-standard pairs that occur in the lists. */
    double computeRecall() {
        double meanHitCount = entries.stream()
                .mapToInt(result -> result.hitRanks.length)
                .average()
                .orElse(0);
        return 100 * meanHitCount / Math.max(1, getMeanExpectedCount());
    }

    /** Returns the mean of {@code measure} over the entries, as a percentage. */
    double computeMean(RankingMeasure measure) {
        return 100 * Arrays.stream(computeValues(measure)).average().orElse(0);
    }

    /** Returns {@code measure} for each entry, in the order of the gold standard. */
    double[] computeValues(RankingMeasure measure) {
        return entries.stream()
                .mapToDouble(result -> measure.compute(result.hitRanks, result.expectedCount))
                .toArray();
    }
}
