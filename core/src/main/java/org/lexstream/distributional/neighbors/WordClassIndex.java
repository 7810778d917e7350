package org.lexstream.distributional.neighbors;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.io.BadInputException;

/**
 * The words of one class, with an {@link InvertedIndex} for each channel. Slots are append-only: a replaced word takes
 * a new slot, and its old one stays null until about a fifth of the slots are deleted.
 */
final class WordClassIndex {
    private static final int MIN_DELETED_TO_COMPACT = 64;
    private static final int DELETED_SLOT_DIVISOR = 5;

    final List<@Nullable IndexedWord> slots = new ArrayList<>();
    /** Indexed by channel code. */
    final List<InvertedIndex> channels =
            Channel.COMPARED.stream().map(InvertedIndex::new).toList();

    private int deletedCount;

    /** {@code decoders} is indexed by channel code. */
    void add(IndexedWord word, List<IndexedVector.Decoder> decoders) {
        if (slots.size() == InvertedIndex.MAX_SLOTS) {
            compact();
            if (slots.size() >= InvertedIndex.MAX_SLOTS) {
                throw new BadInputException(
                        "the class %s has reached the limit of %d entries; raise the threshold setting"
                                .formatted(word.getWord().pos(), InvertedIndex.MAX_SLOTS));
            }
        }
        word.slot = slots.size();
        slots.add(word);
        for (int code = 0; code < channels.size(); code++) {
            channels.get(code).add(word, decoders.get(code).contextHashes);
        }
    }

    void remove(IndexedWord word) {
        slots.set(word.slot, null);
        deletedCount++;
        if (deletedCount > MIN_DELETED_TO_COMPACT + slots.size() / DELETED_SLOT_DIVISOR) {
            compact();
        }
    }

    void compact() {
        if (deletedCount > 0) {
            removeDeletedSlots();
        }
        channels.forEach(InvertedIndex::buildDenseColumns);
    }

    private void removeDeletedSlots() {
        int[] newSlots = new int[slots.size()];
        int liveCount = 0;
        for (int slot = 0; slot < newSlots.length; slot++) {
            IndexedWord word = slots.get(slot);
            if (word == null) {
                newSlots[slot] = -1;
            } else {
                word.slot = liveCount++;
                newSlots[slot] = word.slot;
            }
        }
        slots.removeIf(Objects::isNull);
        for (InvertedIndex channel : channels) {
            channel.remapSlots(newSlots, slots.size());
            channel.removeUnusedContexts(slots);
        }
        deletedCount = 0;
    }
}
