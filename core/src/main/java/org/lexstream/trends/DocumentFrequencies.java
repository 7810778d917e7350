package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.text.WordClass;

/**
 * The document frequency of each lemma and term in the period and in the past, over all classes. Documents are counted
 * instead of occurrences because occurrences are bursty within a document. A copied sentence counts for its first
 * document only, and a document of nothing else does not count.
 */
final class DocumentFrequencies implements CodedCorpus.UseVisitor {
    // The layout of one lemma's row in counters. Documents are numbered from 1, and 0 is none.
    private static final int LAST_DOCUMENT = 0;
    private static final int TOKEN_COUNT = 1;
    private static final int FIRST_DOCUMENT = 2;
    private static final int SECOND_DOCUMENT = 3;

    /** The document frequency in each {@link TimeSlice}, by ordinal. */
    private static final int FREQUENCIES = 4;

    /** The tokens in each category of {@link LemmaTable}, in the period. */
    private static final int CATEGORY_COUNTS = FREQUENCIES + TimeSlice.values().length;

    private static final int ROW_LENGTH = CATEGORY_COUNTS + LemmaTable.CATEGORY_COUNT;

    /** A frequency has dropped if at least this was expected, and less than a tenth of the expectation occurred. */
    private static final int MIN_EXPECTED_FOR_DROP = 3;

    private final CodedCorpus corpus;
    private final TrendPeriod period;
    private final Set<String> periodSources = new HashSet<>();
    private final int[] documentCounts = new int[TimeSlice.values().length];

    /** The sum of all document frequencies in each slice: its size, in the unit in which lemmas are counted. */
    private final long[] frequencySums = new long[TimeSlice.values().length];

    private int[] counters = new int[0];
    private long tokenCount;
    private long rarePastTokenCount;

    private int currentDocument;
    private TimeSlice currentSlice = TimeSlice.PAST;
    private boolean isInCopy;

    private DocumentFrequencies(CodedCorpus corpus, TrendPeriod period) {
        this.corpus = corpus;
        this.period = period;
    }

    static DocumentFrequencies count(CodedCorpus corpus, TrendPeriod period) {
        DocumentFrequencies frequencies = new DocumentFrequencies(corpus, period);
        corpus.scan(frequencies);
        frequencies.counters = IntArrays.grow(frequencies.counters, ROW_LENGTH * corpus.lemmas.size());
        return frequencies;
    }

    @Override
    public void startSentence(int document, int sentence, boolean isCopy) {
        isInCopy = isCopy;
        if (!isCopy && currentDocument != document + 1) {
            DatedDocument dated = corpus.getDocuments().get(document);
            currentDocument = document + 1;
            currentSlice = TimeSlice.of(dated, period);
            documentCounts[currentSlice.ordinal()]++;
            if (currentSlice == TimeSlice.PERIOD && !dated.getSource().isEmpty()) {
                periodSources.add(dated.getSource());
            }
        }
    }

    @Override
    public void visitUse(int code, long position) {
        if (isInCopy) {
            return;
        }
        int row = ROW_LENGTH * LemmaTable.getLemmaId(code);
        if (row + ROW_LENGTH > counters.length) {
            counters = IntArrays.grow(counters, row + ROW_LENGTH);
        }
        tokenCount++;
        counters[row + TOKEN_COUNT]++;
        if (currentSlice == TimeSlice.PERIOD) {
            counters[row + CATEGORY_COUNTS + LemmaTable.getCategory(code)]++;
        } else if (LemmaTable.getLemmaId(code) == LemmaTable.RARE_LEMMA
                && currentSlice == TimeSlice.PAST
                && LemmaTable.isContent(code)) {
            rarePastTokenCount++;
        }
        if (counters[row + LAST_DOCUMENT] != currentDocument) {
            if (counters[row + SECOND_DOCUMENT] == 0) {
                counters[row + (counters[row + FIRST_DOCUMENT] == 0 ? FIRST_DOCUMENT : SECOND_DOCUMENT)] =
                        currentDocument;
            }
            counters[row + LAST_DOCUMENT] = currentDocument;
            counters[row + FREQUENCIES + currentSlice.ordinal()]++;
            frequencySums[currentSlice.ordinal()]++;
        }
    }

    int getDocumentCount(TimeSlice slice) {
        return documentCounts[slice.ordinal()];
    }

    int getFrequency(int lemmaId, TimeSlice slice) {
        return counters[ROW_LENGTH * lemmaId + FREQUENCIES + slice.ordinal()];
    }

    /** Returns the number of documents of any date that have the lemma. */
    int getTotalFrequency(int lemmaId) {
        return getFrequency(lemmaId, TimeSlice.PAST)
                + getFrequency(lemmaId, TimeSlice.PERIOD)
                + getFrequency(lemmaId, TimeSlice.LATER);
    }

    int getTokenCount(int lemmaId) {
        return counters[ROW_LENGTH * lemmaId + TOKEN_COUNT];
    }

    /** Returns the lemma's share of all tokens, with add-one smoothing. */
    double estimateProbability(int lemmaId) {
        return (getTokenCount(lemmaId) + 1.0) / tokenCount;
    }

    /** Returns the index of the oldest document with the lemma, or -1. */
    int getFirstDocument(int lemmaId) {
        return counters[ROW_LENGTH * lemmaId + FIRST_DOCUMENT] - 1;
    }

    /** Returns the index of the second oldest document with the lemma, or -1. */
    int getSecondDocument(int lemmaId) {
        return counters[ROW_LENGTH * lemmaId + SECOND_DOCUMENT] - 1;
    }

    /**
     * Returns the Good-Turing estimate of the share of a new document's words that the past has already seen: one minus
     * the share of its document frequencies that are 1. It is 0 with no past.
     */
    double estimatePastCoverage() {
        long frequencySum = rarePastTokenCount;
        long singletonCount = rarePastTokenCount;
        for (int lemmaId = 0; lemmaId < corpus.lemmas.size(); lemmaId++) {
            int frequency = getFrequency(lemmaId, TimeSlice.PAST);
            if (frequency > 0
                    && startsWithLetter(lemmaId)
                    && !corpus.lemmas.getLemma(lemmaId).contains(" ")) {
                frequencySum += frequency;
                singletonCount += frequency == 1 ? 1 : 0;
            }
        }
        return frequencySum == 0 ? 0 : 1 - (double) singletonCount / frequencySum;
    }

    private boolean startsWithLetter(int lemmaId) {
        return lemmaId != LemmaTable.RARE_LEMMA
                && Character.isLetter(corpus.lemmas.getLemma(lemmaId).codePointAt(0));
    }

    boolean hasMultipleSources() {
        return periodSources.size() > 1;
    }

    /** Returns the period frequency that the past rate predicts, with additive smoothing of 0.5. */
    double computeExpectedFrequency(int lemmaId) {
        return (getFrequency(lemmaId, TimeSlice.PAST) + 0.5)
                * frequencySums[TimeSlice.PERIOD.ordinal()]
                / frequencySums[TimeSlice.PAST.ordinal()];
    }

    /** Returns the signed square root of the Poisson deviance of {@code observed}, which is approximately a z-score. */
    double computeDevianceResidual(int lemmaId, double observed) {
        double expected = computeExpectedFrequency(lemmaId);
        double logTerm = observed == 0 ? 0 : observed * StrictMath.log(observed / expected);
        double deviance = 2 * Math.max(0, logTerm - observed + expected);
        return Math.signum(observed - expected) * Math.sqrt(deviance);
    }

    boolean hasFrequencyDropped(int lemmaId) {
        double expected = computeExpectedFrequency(lemmaId);
        return expected >= MIN_EXPECTED_FOR_DROP && getFrequency(lemmaId, TimeSlice.PERIOD) < expected / 10;
    }

    /** Returns the smoothed inverse document frequency over the past and the period, in nats. */
    double computeIdf(int lemmaId) {
        int documentCount = getDocumentCount(TimeSlice.PAST) + getDocumentCount(TimeSlice.PERIOD);
        int frequency = getFrequency(lemmaId, TimeSlice.PAST) + getFrequency(lemmaId, TimeSlice.PERIOD);
        return StrictMath.log((documentCount + 1.0) / (frequency + 0.5));
    }

    /**
     * Returns the lemma's most frequent class in the period; a tie goes to the lowest code. Returns null if the lemma is
     * mostly a function word or does not start with a letter.
     */
    @Nullable
    WordClass findDominantClass(int lemmaId) {
        int counts = ROW_LENGTH * lemmaId + CATEGORY_COUNTS;
        int best = 0;
        for (int category = 1; category < LemmaTable.CATEGORY_COUNT; category++) {
            best = counters[counts + category] > counters[counts + best] ? category : best;
        }
        return best < LemmaTable.FUNCTION_WORD && startsWithLetter(lemmaId) ? WordClass.fromCode(best) : null;
    }
}
