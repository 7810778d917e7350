package org.lexstream.senses;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.Hashes;

/** Where a context word stands relative to the target word. Ordinals are part of the stored context keys. */
enum ContextSlot {
    /** A content word anywhere in the window. These make up the wide view, and the others the local view. */
    NEARBY("b:near", 0, 1),
    SECOND_BEFORE("p:-2", -2, 0.6f),
    BEFORE("p:-1", -1, 1),
    AFTER("p:+1", 1, 1),
    SECOND_AFTER("p:+2", 2, 0.6f),

    /** No context, but a target word's own vector in the wide view, under its word id. See {@link SelfInfluence}. */
    WIDE_TARGET("", 0, 0),

    /** The same in the local view. */
    LOCAL_TARGET("", 0, 0);

    static final List<ContextSlot> LOCAL = List.of(SECOND_BEFORE, BEFORE, AFTER, SECOND_AFTER);

    private static final List<ContextSlot> ALL = List.of(values());
    private static final int SLOT_BITS = 3;

    /** The label of the corresponding kind of context in a {@link Profile}. */
    private final String kindLabel;

    private final int offset;
    private final float weight;

    ContextSlot(String kindLabel, int offset, float weight) {
        this.kindLabel = kindLabel;
        this.offset = offset;
        this.weight = weight;
    }

    /** Returns null for a kind that has no slot, such as a dependency. */
    static @Nullable ContextSlot findByKindLabel(String label) {
        return ALL.stream()
                .filter(slot -> slot.kindLabel.equals(label))
                .findAny()
                .orElse(null);
    }

    static ContextSlot ofKey(long contextKey) {
        return ALL.get((int) contextKey & ((1 << SLOT_BITS) - 1));
    }

    boolean isWide() {
        return this == NEARBY || this == WIDE_TARGET;
    }

    boolean isTarget() {
        return this == WIDE_TARGET || this == LOCAL_TARGET;
    }

    /** Returns the key of the context that has the lemma with {@code lemmaHash} in this slot. */
    long createKey(long lemmaHash) {
        return Hashes.mix(ordinal(), lemmaHash) << SLOT_BITS | ordinal();
    }

    int getOffset() {
        return offset;
    }

    float getWeight() {
        return weight;
    }
}
