package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * Collects the {@link Postings} of all keys of a segment in one sequential log, and groups them by key with a counting
 * sort at the end. Not thread-safe.
 */
final class PostingsWriter {
    // The fields of one key in keyStates, which share a cache line.
    private static final int COUNT = 0;
    private static final int BYTE_COUNT = 1;
    private static final int LAST_SENTENCE = 2;
    private static final int FIELD_COUNT = 4;

    private final ByteSink log = new ByteSink();

    /** For each posting, the index of its key and the end of its bytes in {@link #log}. */
    private final IntArrayList logEntries = new IntArrayList();

    private int[] keyStates = new int[0];

    /** Appends one occurrence. Its collocates are {@code collocates[start, end)}, as {@code key << 32 | relationAndFlags}. */
    void addPosting(int keyIndex, int sentence, int token, long[] collocates, int start, int end) {
        int state = FIELD_COUNT * keyIndex;
        if (state >= keyStates.length) {
            keyStates = Arrays.copyOf(keyStates, 2 * (state + FIELD_COUNT));
        }
        int logStart = log.size();
        log.writeIndex(sentence - keyStates[state + LAST_SENTENCE]);
        Postings.writePayloadHeader(token, end - start, log);
        for (int index = start; index < end; index++) {
            log.writeIndex((int) collocates[index]).writeIndex((int) (collocates[index] >>> Integer.SIZE));
        }
        keyStates[state + COUNT]++;
        keyStates[state + BYTE_COUNT] += log.size() - logStart;
        keyStates[state + LAST_SENTENCE] = sentence;
        logEntries.add(keyIndex);
        logEntries.add(log.size());
    }

    int getPostingCount(int keyIndex) {
        return getField(keyIndex, COUNT);
    }

    private int getField(int keyIndex, int field) {
        return FIELD_COUNT * keyIndex < keyStates.length ? keyStates[FIELD_COUNT * keyIndex + field] : 0;
    }

    /** Returns the postings of each of the keys from 0 to {@code keyCount}, exclusive. */
    List<ByteSource> groupByKey(int keyCount) {
        byte[] sorted = new byte[log.size()];
        int[] cursors = new int[keyCount];
        List<ByteSource> postings = new ArrayList<>(keyCount);
        int end = 0;
        for (int keyIndex = 0; keyIndex < keyCount; keyIndex++) {
            cursors[keyIndex] = end;
            end += getField(keyIndex, BYTE_COUNT);
            postings.add(new ByteSource(sorted, cursors[keyIndex], end));
        }
        int[] entries = logEntries.elements();
        int position = 0;
        for (int index = 0; index < logEntries.size(); index += 2) {
            int length = entries[index + 1] - position;
            System.arraycopy(log.array(), position, sorted, cursors[entries[index]], length);
            cursors[entries[index]] += length;
            position += length;
        }
        return postings;
    }
}
