package org.lexstream.senses;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.text.Word;

/**
 * The senses of one sample of a word's occurrences, most frequent first.
 *
 * @param sample the sentences of {@code occurrences}
 * @param senseIndexes the sense of each occurrence
 * @param typicalities the cosine of each occurrence with its sense, less the highest with another sense
 * @param shares each sense's part of the word's uses, in whole hundredths
 * @param collocates the typical context words of each sense, the best first
 * @param tagger null if there is one sense
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Induction(
        List<Occurrence> occurrences,
        SentenceSample sample,
        int[] senseIndexes,
        float[] typicalities,
        float[] shares,
        List<List<Word>> collocates,
        @Nullable SenseTagger tagger) {
    private static final int LABEL_WORD_COUNT = 3;

    public int getSenseCount() {
        return shares.length;
    }

    /** Returns the first of {@code collocates} as text. */
    public static String formatLabel(List<Word> collocates) {
        return collocates.stream().limit(LABEL_WORD_COUNT).map(Word::lemma).collect(Collectors.joining(", "));
    }
}
