package org.lexstream.text;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * Splits the sentences of one block into templates and slot values. A slot is a number, a part of a date or a link, and
 * a template is all the rest, annotation included. Any sentence of a template can be restored from another one and its
 * own slot values. Not thread-safe.
 */
public final class SentenceTemplates {
    /** A sentence with more bytes of slot values has no template, which bounds the size of a stored row. */
    private static final int MAX_SLOT_BYTES = 64 * 1024;

    private static final long SLOT_HASH = 0x51A7;

    /**
     * The 128-bit hash of a template, and the slot values of one of its sentences.
     *
     * @param slotValues one section for each slot, with its encoded {@link TokenType}
     */
    public record Template(long hashHigh, long hashLow, byte[] slotValues) {}

    private final SentenceBlock block;
    private final boolean[] isSlot;

    /** Zero until the type or the label is first hashed. */
    private final long[] typeHashes;

    private final long[] labelHashes;
    private final ByteSink slotValues = new ByteSink();
    private long hashHigh;
    private long hashLow;

    /** The type of the previous token if no space follows it, and otherwise -1. */
    private int joinedType;

    public SentenceTemplates(SentenceBlock block) {
        this.block = block;
        isSlot = new boolean[block.getTypeCount()];
        for (int type = 0; type < isSlot.length; type++) {
            isSlot[type] = SlotClassifier.isSlot(block.getType(type));
        }
        typeHashes = new long[block.getTypeCount()];
        labelHashes = new long[block.getLabelCount()];
    }

    /** Returns the template of a sentence, or null if it has no slot. */
    public @Nullable Template find(int sentenceIndex) {
        slotValues.clear();
        block.visitTokens(sentenceIndex, (type, _, _, _) -> {
            if (isSlot[type] && slotValues.size() <= MAX_SLOT_BYTES) {
                slotValues.writeSection(block.getType(type));
            }
        });
        if (slotValues.size() == 0 || slotValues.size() > MAX_SLOT_BYTES) {
            return null;
        }
        hashHigh = 1;
        hashLow = 2;
        joinedType = -1;
        block.visitTokens(sentenceIndex, this::hashToken);
        return new Template(hashHigh, hashLow, slotValues.toArray());
    }

    /** As in the hash of a sentence, spacing matters only next to a hyphen. */
    private void hashToken(int type, int head, int label, boolean spaceAfter) {
        if (typeHashes[type] == 0) {
            typeHashes[type] = isSlot[type] ? SLOT_HASH : hashBytes(block.getType(type));
        }
        if (labelHashes[label] == 0) {
            labelHashes[label] = hashBytes(block.getLabel(label));
        }
        boolean isJoinedAtHyphen = joinedType >= 0 && (isHyphen(joinedType) || isHyphen(type));
        long tokenHash = typeHashes[type] + labelHashes[label] * (2L * head + 1) + (isJoinedAtHyphen ? 1 : 0);
        hashHigh = Hashes.mix(hashHigh, tokenHash);
        hashLow = Hashes.mix(tokenHash, hashLow);
        joinedType = spaceAfter ? -1 : type;
    }

    private boolean isHyphen(int type) {
        return TokenType.read(block.getType(type)).isHyphen();
    }

    private static long hashBytes(ByteSource bytes) {
        return Hashes.of(bytes.array(), bytes.position(), bytes.remaining());
    }

    /**
     * Writes a block with one sentence: the template of {@code sentenceIndex} filled with {@code otherSlotValues}, under
     * the sentence hash {@code (idHigh, idLow)}.
     */
    public void writeSibling(int sentenceIndex, byte[] otherSlotValues, long idHigh, long idLow, ByteSink out) {
        SentenceBlockWriter writer = new SentenceBlockWriter();
        ByteSource values = new ByteSource(otherSlotValues);
        Map<Integer, Integer> newTypes = new HashMap<>();
        Map<Integer, Integer> newLabels = new HashMap<>();
        block.visitTokens(sentenceIndex, (type, head, label, spaceAfter) -> {
            int newType = isSlot[type]
                    ? writer.addType(values.readSection())
                    : newTypes.computeIfAbsent(type, _ -> writer.addType(block.getType(type)));
            int newLabel = newLabels.computeIfAbsent(label, _ -> writer.addLabel(block.getLabel(label)));
            writer.addToken(newType, head, newLabel, spaceAfter);
        });
        writer.endSentence(idHigh, idLow);
        writer.writeTo(out);
    }
}
