package org.lexstream.concordance.index;

import java.util.Comparator;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * What the index holds of one stored record: a document, or a part of one.
 *
 * @param day the date in days since 1970, or {@link #NO_DAY}
 * @param source the normalized name of the source; empty if it is unknown
 * @param firstSentence the index of the record's first sentence in its segment
 */
public record IndexedRecord(String key, int day, String source, int firstSentence, int sentenceCount, int tokenCount) {
    /** Stands for a missing date. It follows every real one. */
    public static final int NO_DAY = Integer.MAX_VALUE;

    /** By date, undated records last, then by key. The first record that holds a sentence is cited for it. */
    static final Comparator<IndexedRecord> OLDEST_FIRST = (first, second) ->
            first.day == second.day ? first.key.compareTo(second.key) : Integer.compare(first.day, second.day);

    static IndexedRecord read(ByteSource in) {
        return new IndexedRecord(
                in.readString(),
                (int) in.readZigZag(),
                in.readString(),
                in.readVarint(),
                in.readVarint(),
                in.readVarint());
    }

    void write(ByteSink out) {
        out.writeString(key).writeZigZag(day).writeString(source);
        out.writeVarint(firstSentence).writeVarint(sentenceCount).writeVarint(tokenCount);
    }

    public boolean hasDate() {
        return day != NO_DAY;
    }

    int getSentenceEnd() {
        return firstSentence + sentenceCount;
    }
}
