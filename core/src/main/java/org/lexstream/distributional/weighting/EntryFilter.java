package org.lexstream.distributional.weighting;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.CooccurrenceRow;
import org.lexstream.io.InputLimits;

/** Rejects words at or above the threshold that do not start with a letter or are fragments of hyphenated words. */
final class EntryFilter {
    /** A word such as "non" is a fragment if more than this ratio of its occurrences are inside hyphenated words. */
    private static final double MAX_HYPHEN_PART_RATIO = 0.8;

    /** The ratio is only 2/3 for a word whose other occurrences are fewer than this multiple of the threshold. */
    private static final int STANDALONE_THRESHOLD_FACTOR = 3;

    private final ContextMarginals marginals;
    private final Vocabulary vocabulary;
    private final int threshold;
    private final Optional<RealWordFilter> realWordFilter;

    EntryFilter(ContextMarginals marginals, Vocabulary vocabulary, WeightingConfig config) {
        this.marginals = marginals;
        this.vocabulary = vocabulary;
        this.threshold = config.threshold();
        this.realWordFilter =
                config.filterLanguage().map(language -> new RealWordFilter(marginals, language, threshold));
    }

    boolean accepts(CooccurrenceRow row, long frequency) {
        String lemma = row.getWord().lemma();
        if (!Character.isLetter(lemma.codePointAt(0))
                || lemma.getBytes(StandardCharsets.UTF_8).length > InputLimits.MAX_ENTRY_LEMMA_BYTES) {
            return false;
        }
        WordEvidence evidence = new WordEvidence(row, frequency, vocabulary, marginals);
        return !isFragment(frequency, evidence.hyphenPartCount)
                && realWordFilter.map(filter -> filter.accepts(evidence)).orElse(true);
    }

    private boolean isFragment(long frequency, long hyphenPartCount) {
        long standaloneCount = frequency - hyphenPartCount;
        return hyphenPartCount > MAX_HYPHEN_PART_RATIO * frequency
                || (hyphenPartCount > 2 * standaloneCount
                        && standaloneCount < (long) STANDALONE_THRESHOLD_FACTOR * threshold);
    }
}
