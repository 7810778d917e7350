package org.lexstream.conceptual.learning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.io.ByteSink;
import org.lexstream.text.WordClass;

/**
 * Encodes a {@link HeadwordTable}. Single use. The format is big-endian, and a field has 4 bytes unless noted:
 *
 * <pre>
 * table      classStart* headwordCount itemCount slotCount slot* itemOffset* item*
 * slot       id:8 (1 + headwordIndex, or 0 if empty), in a hash table with linear probing
 * headword   id:8 vectorIndex mainConcept lemmaLength lemma classCode:1 senseCount sense*
 *            familiarity offensive:1 idSet{4}
 * sense      vectorIndex weight signatureIndex synset
 * vector     size (concept:2 weight)*
 * signature  size (lemmaHash:8 weight)*
 * idSet      size element:8*
 * </pre>
 *
 * An item is a headword, a vector or a signature. The headwords have the first indexes, in order of class code
 * and then of main concept.
 */
final class HeadwordTableWriter {
    static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;
    static final int COMPONENT_BYTES = Character.BYTES + Float.BYTES;

    private final ByteSink items = new ByteSink();

    /** The vectors and signatures in order of index. Synonyms share those of their synset. */
    private final List<Object> sharedItems = new ArrayList<>();

    private final IdentityHashMap<Object, Integer> indexByItem = new IdentityHashMap<>();
    private final List<Headword> headwords;

    private HeadwordTableWriter(List<Headword> unsorted) {
        headwords = unsorted.stream()
                .sorted(Comparator.comparingInt(
                                (Headword headword) -> headword.word().pos().getCode())
                        .thenComparingInt(HeadwordTableWriter::findMainConcept))
                .toList();
    }

    /** Returns the concept with the highest weight in the vector of {@code headword}, or -1 for the null vector. */
    private static int findMainConcept(Headword headword) {
        ConceptVector vector = headword.vector();
        int best = 0;
        for (int i = 1; i < vector.size(); i++) {
            best = vector.getWeightAt(i) > vector.getWeightAt(best) ? i : best;
        }
        return vector.isNull() ? -1 : vector.getConceptAt(best);
    }

    /** Returns the first slot to probe. It ignores the low bits of {@code id}, which a {@link WeightedIdSet} lacks. */
    static int computeSlot(long id, int slotCount) {
        return (int) (id >>> Byte.SIZE) & (slotCount - 1);
    }

    static byte[] encode(List<Headword> headwords) {
        return new HeadwordTableWriter(headwords).writeTable();
    }

    private byte[] writeTable() {
        ByteSink offsets = new ByteSink();
        for (Headword headword : headwords) {
            offsets.writeInt(items.size());
            writeHeadword(headword);
        }
        for (Object item : sharedItems) {
            offsets.writeInt(items.size());
            if (item instanceof ConceptVector vector) {
                writeVector(vector);
            } else {
                writeSignature((Signature) item);
            }
        }
        ByteSink header = new ByteSink();
        for (int code = 0; code <= WordClass.ALL.size(); code++) {
            int endCode = code;
            header.writeInt((int) headwords.stream()
                    .filter(headword -> headword.word().pos().getCode() < endCode)
                    .count());
        }
        header.writeInt(headwords.size() + sharedItems.size());
        writeSlots(header);
        return ByteBuffer.allocate(header.size() + offsets.size() + items.size())
                .put(header.array(), 0, header.size())
                .put(offsets.array(), 0, offsets.size())
                .put(items.array(), 0, items.size())
                .array();
    }

    private void writeSlots(ByteSink out) {
        int[] slots = new int[2 * Integer.highestOneBit(headwords.size() * 3 / 2 + 1)];
        for (int index = 0; index < headwords.size(); index++) {
            int slot = computeSlot(headwords.get(index).id(), slots.length);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = index + 1;
        }
        out.writeInt(slots.length);
        for (int value : slots) {
            out.writeLong(value == 0 ? 0 : headwords.get(value - 1).id()).writeInt(value);
        }
    }

    private int internItem(Object item) {
        return indexByItem.computeIfAbsent(item, _ -> {
            sharedItems.add(item);
            return headwords.size() + sharedItems.size() - 1;
        });
    }

    private void writeHeadword(Headword headword) {
        byte[] lemma = headword.word().lemma().getBytes(UTF_8);
        items.writeLong(headword.id()).writeInt(internItem(headword.vector())).writeInt(findMainConcept(headword));
        items.writeInt(lemma.length).writeBytes(lemma);
        items.writeByte(headword.word().pos().getCode());
        items.writeInt(headword.senses().size());
        for (Headword.SenseVector sense : headword.senses()) {
            items.writeInt(internItem(sense.vector())).writeInt(Float.floatToIntBits(sense.weight()));
            items.writeInt(internItem(sense.signature())).writeInt(sense.synset());
        }
        items.writeInt(headword.familiarity()).writeByte(headword.offensive() ? 1 : 0);
        LexicalLinks links = headword.links();
        for (WeightedIdSet idSet : List.of(links.synonyms(), links.antonyms(), links.poles(), links.oppositePoles())) {
            items.writeInt(idSet.packed.length);
            for (long element : idSet.packed) {
                items.writeLong(element);
            }
        }
    }

    private void writeVector(ConceptVector vector) {
        items.writeInt(vector.size());
        for (int i = 0; i < vector.size(); i++) {
            items.writeByte(vector.getConceptAt(i) >> Byte.SIZE).writeByte(vector.getConceptAt(i));
            items.writeInt(Float.floatToIntBits(vector.getWeightAt(i)));
        }
    }

    private void writeSignature(Signature signature) {
        items.writeInt(signature.size());
        for (int i = 0; i < signature.size(); i++) {
            items.writeLong(signature.lemmaHashes[i]).writeInt(Float.floatToIntBits(signature.weights[i]));
        }
    }
}
