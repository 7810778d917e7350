package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.ToIntFunction;
import org.lexstream.io.ByteSource;

/**
 * Reads sentences from the index as sequences of the caller's own token codes, which is much faster than decoding their
 * documents. Punctuation is included. A reader may be kept from one query to the next. Not thread-safe.
 */
public final class TokenReader {
    private static final int UNKNOWN_CODE = Integer.MIN_VALUE;

    private final ToIntFunction<DictionaryEntry> coder;
    private final Map<Segment, int[]> codesBySegment = new WeakHashMap<>();

    /** {@code coder} is called when a lemma is first read in a class, and again in each further segment. */
    public TokenReader(ToIntFunction<DictionaryEntry> coder) {
        this.coder = coder;
    }

    /** Appends the codes of the sentence of {@code occurrence} to {@code out}. */
    public void readSentence(Occurrence occurrence, IntArrayList out) {
        readSentence(occurrence.getLiveRecord(), occurrence.getSentenceIndex(), out);
    }

    /** Appends the codes of one sentence to {@code out}. */
    public void readSentence(LiveRecord record, int sentenceIndex, IntArrayList out) {
        int[] codes = codesBySegment.get(record.segment);
        if (codes == null) {
            codes = new int[record.header.keys().length];
            Arrays.fill(codes, UNKNOWN_CODE);
            codesBySegment.put(record.segment, codes);
        }
        ByteSource in =
                record.segment.readSentence(record.header, record.getRecord().firstSentence() + sentenceIndex);
        while (in.hasRemaining()) {
            int keyIndex = in.readIndex();
            if (codes[keyIndex] == UNKNOWN_CODE) {
                codes[keyIndex] = coder.applyAsInt(record.segment.readDictionaryEntry(record.header, keyIndex));
            }
            out.add(codes[keyIndex]);
        }
    }
}
