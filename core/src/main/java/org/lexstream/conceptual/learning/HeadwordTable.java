package org.lexstream.conceptual.learning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The headwords of a base lexicon, decoded on first use from the bytes of a {@link HeadwordTableWriter}. A command that
 * looks up a few words in a mapped file thus reads only those. Thread-safe.
 */
final class HeadwordTable {
    private final ByteBuffer bytes;
    private final int[] classStarts = new int[WordClass.ALL.size() + 1];
    private final int slotCount;
    private final int slotsStart;
    private final int offsetsStart;
    private final int itemsStart;

    /** By item index. Items are immutable, so two threads may race to decode one. */
    private final @Nullable Object[] decodedItems;

    HeadwordTable(ByteBuffer bytes) {
        this.bytes = bytes;
        ByteBuffer in = bytes.duplicate();
        Arrays.setAll(classStarts, _ -> in.getInt());
        decodedItems = new Object[in.getInt()];
        slotCount = in.getInt();
        slotsStart = in.position();
        offsetsStart = slotsStart + slotCount * HeadwordTableWriter.SLOT_BYTES;
        itemsStart = offsetsStart + decodedItems.length * Integer.BYTES;
    }

    static HeadwordTable of(List<Headword> headwords) {
        return new HeadwordTable(ByteBuffer.wrap(HeadwordTableWriter.encode(headwords)));
    }

    @Nullable
    Headword find(Word word) {
        return find(word.computeId());
    }

    @Nullable
    Headword find(long id) {
        return find(id, -1L);
    }

    /** Returns the headwords whose ids are in {@code ids}. */
    Stream<Headword> findAll(WeightedIdSet ids) {
        return Arrays.stream(ids.packed)
                .mapToObj(element -> find(element, ~WeightedIdSet.STRENGTH_MASK))
                .filter(Objects::nonNull);
    }

    /** Returns the headword whose id has the bits of {@code id} under {@code mask}, or null. */
    private @Nullable Headword find(long id, long mask) {
        for (int slot = HeadwordTableWriter.computeSlot(id, slotCount); ; slot = (slot + 1) & (slotCount - 1)) {
            int position = slotsStart + slot * HeadwordTableWriter.SLOT_BYTES;
            int index = bytes.getInt(position + Long.BYTES) - 1;
            if (index < 0) {
                return null;
            }
            if (((bytes.getLong(position) ^ id) & mask) == 0) {
                return getHeadword(index);
            }
        }
    }

    /** Returns the index of the first headword of {@code pos}. */
    int getClassStart(WordClass pos) {
        return classStarts[pos.getCode()];
    }

    /** Returns the index after the last headword of {@code pos}. */
    int getClassEnd(WordClass pos) {
        return classStarts[pos.getCode() + 1];
    }

    /** Returns the index of the first headword of {@code pos} whose main concept is at least {@code concept}. */
    int findConceptStart(WordClass pos, int concept) {
        int low = getClassStart(pos);
        int high = getClassEnd(pos);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (bytes.getInt(getItemStart(middle) + Long.BYTES + Integer.BYTES) < concept) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the id of the headword at {@code index} without decoding it. */
    long getId(int index) {
        return bytes.getLong(getItemStart(index));
    }

    /** Returns {@link ConceptVector#dot} of the vector of the headword at {@code index} without decoding it. */
    float computeDotProduct(int index, float[] dense) {
        int start = getItemStart(bytes.getInt(getItemStart(index) + Long.BYTES));
        int end = start + Integer.BYTES + bytes.getInt(start) * HeadwordTableWriter.COMPONENT_BYTES;
        float dotProduct = 0;
        for (int position = start + Integer.BYTES; position < end; position += HeadwordTableWriter.COMPONENT_BYTES) {
            dotProduct += bytes.getFloat(position + Character.BYTES) * dense[bytes.getChar(position)];
        }
        return dotProduct;
    }

    Headword getHeadword(int index) {
        return decodedItems[index] instanceof Headword headword ? headword : decodeItem(index, this::readHeadword);
    }

    private ConceptVector getVector(int index) {
        return decodedItems[index] instanceof ConceptVector vector
                ? vector
                : decodeItem(index, HeadwordTable::readVector);
    }

    private Signature getSignature(int index) {
        return decodedItems[index] instanceof Signature signature
                ? signature
                : decodeItem(index, HeadwordTable::readSignature);
    }

    private <T> T decodeItem(int index, Function<ByteBuffer, T> reader) {
        T item = reader.apply(bytes.duplicate().position(getItemStart(index)));
        decodedItems[index] = item;
        return item;
    }

    private int getItemStart(int index) {
        return itemsStart + bytes.getInt(offsetsStart + index * Integer.BYTES);
    }

    private Headword readHeadword(ByteBuffer in) {
        long id = in.getLong();
        ConceptVector vector = getVector(in.getInt());
        in.getInt(); // The main concept.
        byte[] lemma = new byte[in.getInt()];
        in.get(lemma);
        Word word = new Word(new String(lemma, UTF_8), WordClass.fromCode(in.get()));
        Headword.SenseVector[] senses = new Headword.SenseVector[in.getInt()];
        for (int i = 0; i < senses.length; i++) {
            senses[i] = new Headword.SenseVector(
                    getVector(in.getInt()), in.getFloat(), getSignature(in.getInt()), in.getInt());
        }
        return new Headword(
                word,
                id,
                vector,
                List.of(senses),
                in.getInt(),
                in.get() == 1,
                new LexicalLinks(readIdSet(in), readIdSet(in), readIdSet(in), readIdSet(in)));
    }

    private static ConceptVector readVector(ByteBuffer in) {
        char[] concepts = new char[in.getInt()];
        float[] weights = new float[concepts.length];
        for (int i = 0; i < concepts.length; i++) {
            concepts[i] = in.getChar();
            weights[i] = in.getFloat();
        }
        return new ConceptVector(concepts, weights);
    }

    private static Signature readSignature(ByteBuffer in) {
        long[] lemmaHashes = new long[in.getInt()];
        float[] weights = new float[lemmaHashes.length];
        for (int i = 0; i < lemmaHashes.length; i++) {
            lemmaHashes[i] = in.getLong();
            weights[i] = in.getFloat();
        }
        return new Signature(lemmaHashes, weights);
    }

    private static WeightedIdSet readIdSet(ByteBuffer in) {
        long[] packed = new long[in.getInt()];
        for (int i = 0; i < packed.length; i++) {
            packed[i] = in.getLong();
        }
        return packed.length == 0 ? WeightedIdSet.EMPTY : new WeightedIdSet(packed);
    }
}
