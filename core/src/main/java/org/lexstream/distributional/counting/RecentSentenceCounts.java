package org.lexstream.distributional.counting;

/**
 * The sentences that frequent words have gained in the batches of one {@link SentenceCounter}. It lowers the bounds of
 * their {@link Reservoir}s, so that few samples are sent only to be dropped. It has a fixed size, and evicts a word on
 * a slot collision. A count that is too high costs a rebuild of the reservoir, and changes no result.
 */
final class RecentSentenceCounts {
    private static final int SLOT_COUNT = 1 << 16;

    /** Pairs of word id and count. */
    private final long[] slots = new long[2 * SLOT_COUNT];

    /** Adds {@code delta} to the count of a word, and returns the sum. */
    long addSentences(long wordId, int delta) {
        int index = 2 * WordPartitioner.getRange(wordId, SLOT_COUNT);
        if (slots[index] == wordId) {
            slots[index + 1] += delta;
            return slots[index + 1];
        }
        // A colliding word decrements the count, so that the most frequent word of a slot keeps it.
        slots[index + 1] -= Math.max(0, delta);
        if (slots[index + 1] < 0) {
            slots[index] = wordId;
            slots[index + 1] = delta;
        }
        return delta;
    }
}
