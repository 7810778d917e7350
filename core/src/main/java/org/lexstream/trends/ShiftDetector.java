package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.lexstream.concordance.index.Citation;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Tests candidates for a context shift, one at a time, and then describes the detected shifts. */
final class ShiftDetector {
    /** The minimum number of independent documents in both the period and the past. */
    static final int MIN_DOCUMENTS = 6;

    /** With shuffled dates, about 1 word in 2,000 reaches this score. */
    private static final double MIN_Z_SCORE = 4;

    /** A new sense raises a word's frequency, so an increase supplies part of {@link #MIN_Z_SCORE}. */
    private static final double FREQUENCY_INCREASE_WEIGHT = 0.6;

    private static final double MAX_FREQUENCY_Z_SCORE = 3;
    private static final int MAX_REPORTED_ITEMS = 6;
    private static final int NEIGHBOR_COUNT = 10;
    private static final int PAST_CITATION_COUNT = 1;
    private static final int PERIOD_CITATION_COUNT = 2;

    /** A shift without its neighbors, which need the centroids of all words. */
    private record DetectedShift(TrendResults.Shift shift, ContextCentroid past, ContextCentroid period) {}

    private final CodedCorpus corpus;
    private final DocumentFrequencies frequencies;
    private final ContextWeights weights;

    // Scratch arrays indexed by context id; all zeros between method calls.
    private final double[] denseWeights;
    private final int[] localIndexes;

    private final Map<WordClass, CentroidIndex> pastCentroids = new EnumMap<>(WordClass.class);
    private final Map<WordClass, CentroidIndex> periodCentroids = new EnumMap<>(WordClass.class);
    private final List<DetectedShift> detectedShifts = new ArrayList<>();

    ShiftDetector(CodedCorpus corpus, DocumentFrequencies frequencies) {
        this.corpus = corpus;
        this.frequencies = frequencies;
        weights = new ContextWeights(frequencies, corpus.lemmas.size());
        denseWeights = new double[weights.getContextCount()];
        localIndexes = new int[weights.getContextCount()];
    }

    void testCandidate(TrendCandidate candidate, List<List<SampledUse>> periodDocuments) {
        if (periodDocuments.size() < MIN_DOCUMENTS) {
            return;
        }
        List<List<SampledUse>> pastDocuments =
                SampledUse.readIndependentUses(candidate.pastSample, candidate.lemmaId, corpus);
        if (pastDocuments.size() < MIN_DOCUMENTS) {
            return;
        }
        ContextShiftStatistics statistics =
                new ContextShiftStatistics(periodDocuments, pastDocuments, weights, localIndexes);
        ContextCentroid past = statistics.computeCentroid(TimeSlice.PAST);
        ContextCentroid period = statistics.computeCentroid(TimeSlice.PERIOD);
        getIndex(pastCentroids, candidate.word).addWord(candidate.word.lemma(), past);
        getIndex(periodCentroids, candidate.word).addWord(candidate.word.lemma(), period);

        int periodFrequency = frequencies.getFrequency(candidate.lemmaId, TimeSlice.PERIOD);
        double significance = statistics.computeLikelihoodRatioZScore(TimeSlice.PAST);
        double frequencyZScore = frequencies.computeDevianceResidual(candidate.lemmaId, periodFrequency);
        if (frequencyZScore >= MIN_Z_SCORE) {
            // If a formerly rare sense now dominates, the period fits the past model, but not the reverse.
            significance = Math.max(significance, statistics.computeLikelihoodRatioZScore(TimeSlice.PERIOD));
        }
        double frequencyBonus = FREQUENCY_INCREASE_WEIGHT * Math.clamp(frequencyZScore, 0, MAX_FREQUENCY_Z_SCORE);
        if (significance + frequencyBonus >= MIN_Z_SCORE) {
            ContextCentroid gained = statistics.computeGainedContexts();
            ContextCentroid lost = statistics.computeLostContexts();
            TrendResults.Shift shift = new TrendResults.Shift(
                    candidate.word,
                    periodFrequency,
                    frequencies.getFrequency(candidate.lemmaId, TimeSlice.PAST),
                    statistics.computeDistance(),
                    significance,
                    getTopLemmas(gained),
                    getTopLemmas(lost),
                    List.of(),
                    selectCitations(pastDocuments, lost, PAST_CITATION_COUNT),
                    selectCitations(periodDocuments, gained, PERIOD_CITATION_COUNT));
            detectedShifts.add(new DetectedShift(shift, past, period));
        }
    }

    private static CentroidIndex getIndex(Map<WordClass, CentroidIndex> indexes, Word word) {
        return indexes.computeIfAbsent(word.pos(), _ -> new CentroidIndex());
    }

    /**
     * Returns the shifts by descending product of distance and log document frequency. Proper nouns come last, since their
     * shifts are mostly changes of referent.
     */
    List<TrendResults.Shift> getShifts() {
        return detectedShifts.stream()
                .map(this::addGainedNeighbors)
                .sorted(Comparator.comparing(
                                (TrendResults.Shift shift) -> shift.word().pos() == WordClass.PROPN)
                        .thenComparingDouble(shift -> -shift.distance() * StrictMath.log(shift.documentCount()))
                        .thenComparing(TrendResults.Shift::word))
                .toList();
    }

    private TrendResults.Shift addGainedNeighbors(DetectedShift detected) {
        Word word = detected.shift.word();
        List<String> pastNeighbors =
                getIndex(pastCentroids, word).findNearestLemmas(word.lemma(), detected.past, 2 * NEIGHBOR_COUNT);
        return detected.shift.withNeighborsGained(
                getIndex(periodCentroids, word)
                        .findNearestLemmas(word.lemma(), detected.period, NEIGHBOR_COUNT)
                        .stream()
                        .filter(lemma -> !pastNeighbors.contains(lemma))
                        .limit(MAX_REPORTED_ITEMS)
                        .toList());
    }

    private List<String> getTopLemmas(ContextCentroid centroid) {
        return Arrays.stream(centroid.contextIds())
                .filter(contextId -> ContextType.decodeType(contextId) == ContextType.NEARBY_WORD)
                .mapToObj(contextId -> corpus.lemmas.getLemma(ContextType.decodeLemmaId(contextId)))
                .limit(MAX_REPORTED_ITEMS)
                .toList();
    }

    /**
     * Returns the uses, at most one for each document, whose contexts have the largest sum in {@code centroid}. Whole
     * sentences come first.
     */
    private List<Citation> selectCitations(List<List<SampledUse>> documents, ContextCentroid centroid, int limit) {
        record RatedUse(long position, boolean isWhole, double weight) {}
        centroid.scatterInto(denseWeights);
        Comparator<RatedUse> bestFirst =
                Comparator.comparing((RatedUse use) -> !use.isWhole).thenComparingDouble(use -> -use.weight);
        List<Citation> citations = documents.stream()
                .flatMap(uses -> uses.stream()
                        .map(use -> new RatedUse(
                                use.position(),
                                corpus.getDocumentAt(use.position())
                                        .isWholeProse(CodedCorpus.getSentence(use.position())),
                                sumDistinctWeights(use.contextIds())))
                        .min(bestFirst)
                        .stream())
                .sorted(bestFirst)
                .limit(limit)
                .map(use -> corpus.createCitation(use.position))
                .toList();
        centroid.clearFrom(denseWeights);
        return citations;
    }

    private double sumDistinctWeights(int[] contextIds) {
        IntList ids = IntArrayList.wrap(contextIds);
        double sum = 0;
        for (int index = 0; index < contextIds.length; index++) {
            sum += ids.indexOf(contextIds[index]) == index ? denseWeights[contextIds[index]] : 0;
        }
        return sum;
    }
}
