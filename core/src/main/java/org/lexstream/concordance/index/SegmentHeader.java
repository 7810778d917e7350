package org.lexstream.concordance.index;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.GallopingSearch;

/**
 * The tables of one segment, which its postings refer to by index. It is block 0 of the segment. Thread-safe.
 *
 * @param sentenceAttributes for each sentence, {@code tokenCount << 8 | rating}, with the result of {@link SentenceQuality#rate}
 * @param keys the {@link IndexKeys}, in the order of their postings
 * @param keyCounts the number of postings of each key
 * @param firstKeys the index of the first key of each block of postings
 * @param firstSentences the first sentence of each block of sentences
 * @param firstEntries the index of the first key of each block of the dictionary
 * @param keySlots a linear-probing table of indexes in {@code keys}, with -1 for a free slot; it is not stored
 * @param lemmaHashes for each key, 0 until a query has read its lemma from the dictionary; it is not stored
 */
@SuppressWarnings("ArrayRecordComponent") // Headers are never compared.
record SegmentHeader(
        List<IndexedRecord> records,
        List<Relation> relations,
        long[] sentenceIds,
        int[] sentenceAttributes,
        long[] keys,
        int[] keyCounts,
        int[] firstKeys,
        int[] firstSentences,
        int[] firstEntries,
        int[] keySlots,
        AtomicLongArray lemmaHashes) {

    SegmentHeader(
            List<IndexedRecord> records,
            List<Relation> relations,
            long[] sentenceIds,
            int[] sentenceAttributes,
            long[] keys,
            int[] keyCounts,
            int[] firstKeys,
            int[] firstSentences,
            int[] firstEntries) {
        this(
                records,
                relations,
                sentenceIds,
                sentenceAttributes,
                keys,
                keyCounts,
                firstKeys,
                firstSentences,
                firstEntries,
                buildKeySlots(keys),
                new AtomicLongArray(keys.length));
    }

    static SegmentHeader read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        return new SegmentHeader(
                readList(in, IndexedRecord::read),
                readList(in, Relation::read),
                readLongs(in),
                readVarints(in),
                readLongs(in),
                readVarints(in),
                readVarints(in),
                readVarints(in),
                readVarints(in));
    }

    byte[] encode() {
        ByteSink out = new ByteSink().writeVarint(records.size());
        records.forEach(record -> record.write(out));
        out.writeVarint(relations.size());
        relations.forEach(relation -> relation.write(out));
        writeLongs(sentenceIds, out);
        writeVarints(sentenceAttributes, out);
        writeLongs(keys, out);
        writeVarints(keyCounts, out);
        writeVarints(firstKeys, out);
        writeVarints(firstSentences, out);
        writeVarints(firstEntries, out);
        return out.toArray();
    }

    static int packAttributes(int tokenCount, int rating) {
        return tokenCount << Byte.SIZE | rating;
    }

    /** Returns the index of the record that holds {@code sentence}, which is at least {@code minIndex}. */
    int findRecord(int sentence, int minIndex) {
        return GallopingSearch.findLast(
                minIndex, index -> index < records.size() && records.get(index).firstSentence() <= sentence);
    }

    /** Returns the number of blocks of the segment. */
    int getBlockCount() {
        return 1 + firstKeys.length + firstSentences.length + firstEntries.length;
    }

    int getTokenCount(int sentence) {
        return sentenceAttributes[sentence] >>> Byte.SIZE;
    }

    int getQuality(int sentence) {
        return sentenceAttributes[sentence] & SentenceQuality.MAX_QUALITY;
    }

    boolean isProse(int sentence) {
        return (sentenceAttributes[sentence] & SentenceQuality.FLAG_PROSE) != 0;
    }

    /** Returns the index of {@code key}, or -1. Keys are in order of first use, which keeps frequent ones short. */
    int findKey(long key) {
        return keySlots[findSlot(key, keys, keySlots)];
    }

    private static int[] buildKeySlots(long[] keys) {
        int[] slots = new int[4 * Integer.highestOneBit(keys.length + 1)];
        Arrays.fill(slots, -1);
        for (int index = 0; index < keys.length; index++) {
            slots[findSlot(keys[index], keys, slots)] = index;
        }
        return slots;
    }

    private static int findSlot(long key, long[] keys, int[] slots) {
        int slot = (int) key & (slots.length - 1);
        while (slots[slot] >= 0 && keys[slots[slot]] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static <T> List<T> readList(ByteSource in, Function<ByteSource, T> reader) {
        int size = in.readVarint();
        List<T> items = new ArrayList<>(size);
        while (items.size() < size) {
            items.add(reader.apply(in));
        }
        return items;
    }

    private static long[] readLongs(ByteSource in) {
        long[] values = new long[in.readVarint()];
        int byteCount = values.length * Long.BYTES;
        ByteBuffer.wrap(in.array(), in.skip(byteCount), byteCount)
                .asLongBuffer()
                .get(values);
        return values;
    }

    private static int[] readVarints(ByteSource in) {
        int[] values = new int[in.readVarint()];
        for (int index = 0; index < values.length; index++) {
            values[index] = in.readVarint();
        }
        return values;
    }

    private static void writeLongs(long[] values, ByteSink out) {
        out.writeVarint(values.length);
        Arrays.stream(values).forEach(out::writeLong);
    }

    private static void writeVarints(int[] values, ByteSink out) {
        out.writeVarint(values.length);
        Arrays.stream(values).forEach(out::writeVarint);
    }
}
