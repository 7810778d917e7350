package org.lexstream.trends;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Finds the emerging words and context shifts of a period in three scans of the archive: for its vocabulary, for the
 * document frequencies, and for a sample of the positions of each candidate. Candidates are then tested one at a time.
 */
public final class TrendDetector {
    /** With a past that covers less of a document's words, ordinary words would be reported as new. */
    public static final double MIN_PAST_COVERAGE = 0.95;

    /** A lemma takes about 170 bytes. The limit is fixed, so that results do not depend on the size of the heap. */
    private static final int MAX_LEMMAS = 200_000;

    /** The minimum number of independent documents for an emerging word. */
    private static final int MIN_DOCUMENTS = 3;

    /** For a word that occurs in the past, the minimum ratio of its observed to its expected document frequency. */
    private static final double MIN_FREQUENCY_RATIO = 4;

    private static final double MIN_DEVIANCE_RESIDUAL = 4.5;

    private final TrendPeriod period;
    private final CodedCorpus corpus;
    private final DocumentFrequencies frequencies;
    private final AttestationFinder attestations;

    TrendDetector(DocumentArchive archive, List<Term> terms, TrendPeriod period, int maxLemmaCount) {
        this.period = period;
        corpus = new CodedCorpus(archive, new LemmaTable(archive, period, maxLemmaCount), terms);
        frequencies = DocumentFrequencies.count(corpus, period);
        attestations = new AttestationFinder(corpus, frequencies);
    }

    /**
     * Returns the trends of {@code period}, strongest first. Both lists are empty if too little text precedes it.
     *
     * @param terms of those that match the same tokens, the first is reported
     */
    public static TrendResults findTrends(DocumentArchive archive, List<Term> terms, TrendPeriod period) {
        return new TrendDetector(archive, terms, period, MAX_LEMMAS).testCandidates();
    }

    TrendResults testCandidates() {
        double pastCoverage = frequencies.estimatePastCoverage();
        List<TrendCandidate> candidates = pastCoverage >= MIN_PAST_COVERAGE ? selectCandidates() : List.of();
        if (!candidates.isEmpty()) {
            TrendCandidate.collectUses(candidates, corpus, period);
        }
        List<TrendResults.EmergingWord> emergingWords = new ArrayList<>();
        ShiftDetector shiftDetector = new ShiftDetector(corpus, frequencies);
        for (TrendCandidate candidate : candidates) {
            List<List<SampledUse>> periodDocuments =
                    SampledUse.readIndependentUses(candidate.periodSample, candidate.lemmaId, corpus);
            // A boilerplate word occurs mostly in duplicated text or outside prose.
            boolean isBoilerplate = 2 * periodDocuments.size() < candidate.getSampledPeriodDocumentCount();
            boolean isSourceSpecific = frequencies.hasMultipleSources() && countSources(periodDocuments) == 1;
            if (!isBoilerplate && !isSourceSpecific) {
                testEmergence(candidate, periodDocuments).ifPresent(emergingWords::add);
                shiftDetector.testCandidate(candidate, periodDocuments);
            }
        }
        emergingWords.sort(Comparator.comparingDouble(TrendResults.EmergingWord::score)
                .reversed()
                .thenComparing(TrendResults.EmergingWord::word));
        return new TrendResults(
                period,
                frequencies.getDocumentCount(TimeSlice.PERIOD),
                frequencies.getDocumentCount(TimeSlice.PAST),
                pastCoverage,
                emergingWords,
                shiftDetector.getShifts());
    }

    private List<TrendCandidate> selectCandidates() {
        List<TrendCandidate> candidates = new ArrayList<>();
        for (int lemmaId = 0; lemmaId < corpus.lemmas.size(); lemmaId++) {
            int periodFrequency = frequencies.getFrequency(lemmaId, TimeSlice.PERIOD);
            boolean mayEmerge = isEmerging(lemmaId, periodFrequency);
            boolean mayShift = Math.min(periodFrequency, frequencies.getFrequency(lemmaId, TimeSlice.PAST))
                    >= ShiftDetector.MIN_DOCUMENTS;
            WordClass pos = mayEmerge || mayShift ? frequencies.findDominantClass(lemmaId) : null;
            if (pos != null) {
                Word word = new Word(corpus.lemmas.getLemma(lemmaId), pos);
                candidates.add(new TrendCandidate(word, lemmaId, frequencies, mayEmerge));
            }
        }
        return candidates;
    }

    private boolean isEmerging(int lemmaId, double periodFrequency) {
        if (periodFrequency < MIN_DOCUMENTS) {
            return false;
        }
        if (frequencies.getFrequency(lemmaId, TimeSlice.PAST) == 0) {
            return true;
        }
        return periodFrequency >= MIN_FREQUENCY_RATIO * frequencies.computeExpectedFrequency(lemmaId)
                && frequencies.computeDevianceResidual(lemmaId, periodFrequency) >= MIN_DEVIANCE_RESIDUAL;
    }

    /** Repeats {@link #isEmerging} with the frequency scaled by the sample's fraction of independent documents. */
    private Optional<TrendResults.EmergingWord> testEmergence(
            TrendCandidate candidate, List<List<SampledUse>> periodDocuments) {
        int lemmaId = candidate.lemmaId;
        int periodFrequency = frequencies.getFrequency(lemmaId, TimeSlice.PERIOD);
        double independentFrequency = (double) periodFrequency
                * periodDocuments.size()
                / Math.max(1, candidate.getSampledPeriodDocumentCount());
        if (candidate.allUses == null || !isEmerging(lemmaId, independentFrequency)) {
            return Optional.empty();
        }
        OptionalLong first = attestations.findFirstAttestation(candidate.allUses);
        TimeSlice firstSlice =
                first.isEmpty() ? TimeSlice.LATER : TimeSlice.of(corpus.getDocumentAt(first.getAsLong()), period);
        if (firstSlice == TimeSlice.LATER) {
            return Optional.empty();
        }
        return Optional.of(new TrendResults.EmergingWord(
                candidate.word,
                periodFrequency,
                firstSlice == TimeSlice.PAST ? frequencies.getFrequency(lemmaId, TimeSlice.PAST) : 0,
                frequencies.computeExpectedFrequency(lemmaId),
                countSources(periodDocuments),
                frequencies.computeDevianceResidual(lemmaId, independentFrequency),
                corpus.createCitation(first.orElseThrow())));
    }

    /** Returns the number of distinct sources of {@code documents}, or 0 if any document has no source. */
    private int countSources(List<List<SampledUse>> documents) {
        Set<String> sources = new HashSet<>();
        documents.forEach(uses ->
                sources.add(corpus.getDocumentAt(uses.getFirst().position()).getSource()));
        return sources.contains("") ? 0 : sources.size();
    }
}
