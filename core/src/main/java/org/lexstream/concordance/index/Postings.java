package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * The format of one key's occurrences in a segment, and of a decoded occurrence. All numbers are varints.
 *
 * <pre>
 * postings  = (sentenceDelta payload)*
 * payload   = token*4+min(count,3) [count-3] collocate{count}     token: the offset in the sentence
 * collocate = relation*4+flags key                                indexes in the {@link SegmentHeader}
 * </pre>
 *
 * <p>A decoded occurrence is a <i>match</i>, a long that sorts in text order. From the highest bits: 0, the sentence
 * (21), the first token (11), the token count (5), and the position of the payload in a buffer (26).
 */
final class Postings {
    static final int FLAG_BITS = 2;

    private static final int COUNT_BITS = 2;
    private static final int COUNT_ESCAPE = 3;
    private static final int LENGTH_SHIFT = 26;
    private static final int TOKEN_SHIFT = 31;
    private static final int SENTENCE_SHIFT = 42;

    private Postings() {}

    static void writePayloadHeader(int token, int collocateCount, ByteSink out) {
        out.writeIndex(token << COUNT_BITS | Math.min(collocateCount, COUNT_ESCAPE));
        if (collocateCount >= COUNT_ESCAPE) {
            out.writeVarint(collocateCount - COUNT_ESCAPE);
        }
    }

    /** Consumes the header of a payload, and returns the number of collocates that follow. */
    static int readCollocateCount(ByteSource in) {
        return readCollocateCount(in.readIndex(), in);
    }

    private static int readCollocateCount(int header, ByteSource in) {
        int count = header & COUNT_ESCAPE;
        return count == COUNT_ESCAPE ? count + in.readVarint() : count;
    }

    /** Appends a match for each occurrence in {@code in}. Payload positions refer to the array of {@code in}. */
    static void decode(ByteSource in, LongArrayList matches) {
        int sentence = 0;
        while (in.hasRemaining()) {
            sentence += in.readIndex();
            int payloadPosition = in.position();
            matches.add(packMatch(sentence, skipPayload(in), 1, payloadPosition));
        }
    }

    /** Consumes a payload, and returns the offset of its token. */
    private static int skipPayload(ByteSource in) {
        int header = in.readIndex();
        // The last byte of a varint is the one without its high bit.
        for (int remaining = 2 * readCollocateCount(header, in); remaining > 0; ) {
            remaining -= 1 - (in.readByte() >>> 7);
        }
        return header >>> COUNT_BITS;
    }

    static long packMatch(int sentence, int token, int length, int payloadPosition) {
        return (long) sentence << SENTENCE_SHIFT
                | (long) token << TOKEN_SHIFT
                | (long) length << LENGTH_SHIFT
                | payloadPosition;
    }

    static int getSentence(long match) {
        return (int) (match >>> SENTENCE_SHIFT);
    }

    static int getToken(long match) {
        return (int) getPosition(match) & ((1 << (SENTENCE_SHIFT - TOKEN_SHIFT)) - 1);
    }

    /** Returns the sentence and the first token as one number, which is consecutive within a sentence. */
    static long getPosition(long match) {
        return match >>> TOKEN_SHIFT;
    }

    static int getLength(long match) {
        return (int) (match >>> LENGTH_SHIFT) & ((1 << (TOKEN_SHIFT - LENGTH_SHIFT)) - 1);
    }

    static int getPayloadPosition(long match) {
        return (int) match & ((1 << LENGTH_SHIFT) - 1);
    }
}
