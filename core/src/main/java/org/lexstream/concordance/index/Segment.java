package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * The immutable index of some records. The heap caches its header, sentences and dictionary only while there is room.
 * Thread-safe.
 *
 * <pre>
 * segment    = header postings* sentences* dictionary*    each is one block; see {@link SegmentHeader}
 * postings   = section*                                   the {@link Postings} of consecutive keys
 * sentences  = section*                                   for each token of a sentence, the key index of its lemma
 * dictionary = section*                                   the {@link DictionaryEntry} of consecutive keys
 * </pre>
 */
final class Segment {
    /** The segment was replaced after the query had started, which must then start again. */
    static final class DeletedException extends RuntimeException {
        DeletedException(long segmentId) {
            super("segment " + segmentId + " of the corpus index is missing from the replica");
        }
    }

    /** A block, and the offset of each of its sections. */
    private static final class CachedBlock {
        final byte[] bytes;
        final int[] offsets;

        CachedBlock(byte[] bytes) {
            IntArrayList found = new IntArrayList();
            for (ByteSource in = new ByteSource(bytes); in.hasRemaining(); in.skip(in.readVarint())) {
                found.add(in.position());
            }
            this.bytes = bytes;
            this.offsets = found.toIntArray();
        }
    }

    private final long id;
    private final IntFunction<byte @Nullable []> blocks;
    private final Map<Integer, SoftReference<CachedBlock>> cachedBlocks = new ConcurrentHashMap<>();
    private volatile SoftReference<@Nullable SegmentHeader> cachedHeader = new SoftReference<>(null);

    Segment(long id, IntFunction<byte @Nullable []> blocks) {
        this.id = id;
        this.blocks = blocks;
    }

    static Segment open(long id, IndexStorage storage) {
        return new Segment(id, block -> storage.readBlock(new IndexStorage.BlockKey(id, block)));
    }

    long getId() {
        return id;
    }

    SegmentHeader getHeader() {
        SegmentHeader header = cachedHeader.get();
        if (header == null) {
            header = SegmentHeader.read(readBlock(0));
            cachedHeader = new SoftReference<>(header);
        }
        return header;
    }

    /** Returns the {@link Postings} of the key at {@code keyIndex} in {@code header}. */
    ByteSource readPostings(SegmentHeader header, int keyIndex) {
        int block = findBlock(header.firstKeys(), keyIndex);
        ByteSource in = new ByteSource(readBlock(1 + block));
        for (int index = header.firstKeys()[block]; index < keyIndex; index++) {
            in.skip(in.readVarint());
        }
        return in.readSection();
    }

    /** Returns the key indexes of the tokens of {@code sentence}, as varints. */
    ByteSource readSentence(SegmentHeader header, int sentence) {
        return readCachedSection(1 + header.firstKeys().length, header.firstSentences(), sentence);
    }

    DictionaryEntry readDictionaryEntry(SegmentHeader header, int keyIndex) {
        int firstBlock = header.getBlockCount() - header.firstEntries().length;
        return DictionaryEntry.read(readCachedSection(firstBlock, header.firstEntries(), keyIndex));
    }

    long findLemmaHash(SegmentHeader header, int keyIndex) {
        long hash = header.lemmaHashes().getOpaque(keyIndex);
        if (hash == 0) {
            hash = Hashes.of(readDictionaryEntry(header, keyIndex).lemma());
            header.lemmaHashes().setOpaque(keyIndex, hash);
        }
        return hash;
    }

    /** {@code firstIndexes} has the index of the first section of each block from {@code firstBlock} on. */
    private ByteSource readCachedSection(int firstBlock, int[] firstIndexes, int index) {
        int blockOffset = findBlock(firstIndexes, index);
        SoftReference<CachedBlock> reference = cachedBlocks.get(firstBlock + blockOffset);
        CachedBlock block = reference == null ? null : reference.get();
        if (block == null) {
            block = new CachedBlock(readBlock(firstBlock + blockOffset));
            cachedBlocks.put(firstBlock + blockOffset, new SoftReference<>(block));
        }
        int position = block.offsets[index - firstIndexes[blockOffset]];
        return new ByteSource(block.bytes, position, block.bytes.length).readSection();
    }

    private static int findBlock(int[] firstIndexes, int index) {
        int found = Arrays.binarySearch(firstIndexes, index);
        return found >= 0 ? found : -found - 2;
    }

    private byte[] readBlock(int block) {
        byte[] bytes = blocks.apply(block);
        if (bytes == null) {
            throw new DeletedException(id);
        }
        return bytes;
    }
}
