package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/**
 * Tells the first copy of a sentence from later ones. Most sentences are unique, which a bit filter that fits the CPU
 * cache shows, so that only the others go through a hash set. Not thread-safe.
 */
public final class RepeatFilter {
    private static final int SLOTS_PER_ID = 8;

    /** Two bits for each slot: whether one id was registered in it, and whether a second one was. */
    private final long[] slots;

    private final LongSet seenIds = new LongOpenHashSet();

    RepeatFilter(int expectedIdCount) {
        slots = new long[HashCommon.nextPowerOfTwo(1 + expectedIdCount / (Long.SIZE / 2 / SLOTS_PER_ID))];
    }

    /** Returns the filter for all sentences of {@code records}. */
    public static RepeatFilter of(List<LiveRecord> records) {
        RepeatFilter filter = new RepeatFilter(records.stream()
                .mapToInt(live -> live.getRecord().sentenceCount())
                .sum());
        for (LiveRecord live : records) {
            for (int sentence = 0; sentence < live.getRecord().sentenceCount(); sentence++) {
                filter.registerCopy(live.getSentenceId(sentence));
            }
        }
        return filter;
    }

    /** Must be called for every copy of every sentence before the first call of {@link #isFirstCopy}. */
    void registerCopy(long sentenceId) {
        int index = getWordIndex(sentenceId);
        long firstBit = 1L << (2 * sentenceId);
        slots[index] |= firstBit | (slots[index] & firstBit) << 1;
    }

    /** Returns true at the first call for {@code sentenceId}. */
    public boolean isFirstCopy(long sentenceId) {
        return (slots[getWordIndex(sentenceId)] & 2L << (2 * sentenceId)) == 0 || seenIds.add(sentenceId);
    }

    private int getWordIndex(long sentenceId) {
        return (int) (sentenceId >>> Integer.SIZE) & (slots.length - 1);
    }
}
