package org.lexstream.distributional.weighting;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.ContextExtractor;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.text.WordClass;

/**
 * The column sums n(c) of the co-occurrence matrix, for each group of one word class and one channel, as of one full
 * refresh. Every process adds up the chunks of each task's {@link MarginalsAccumulator}.
 *
 * <p>The number of contexts grows with the corpus, so the counts are in a memory-mapped file: one hash table for each
 * shard of keys. The file has no name, and its space is freed when the instance is garbage collected. Immutable.
 */
public final class ContextMarginals {
    /** Reads the chunks that the tasks have published. */
    public interface ChunkSource {
        /** Returns null if {@code index} is beyond the last chunk of {@code partition}. */
        byte @Nullable [] readChunk(int partition, int index);
    }

    /** The lowest bits of a key hold its group index plus 1, and the others a context hash. */
    private static final int GROUP_BITS = 5;

    private static final int GROUP_COUNT = WordClass.ALL.size() * Channel.ALL.size();
    private static final int PREFETCHED_KEYS = 256;
    private static final int MIN_ENTRY_BYTES = Long.BYTES + 1;
    private static final long FREQUENCY_KIND_HASH = Hashes.of(ContextExtractor.FREQUENCY_KIND);

    /** Smoothed counts are summed in fixed point with this scale, so that the order of summation does not matter. */
    private static final double FIXED_POINT_SCALE = 1024;

    /** The marginals before the first full refresh. */
    public static final ContextMarginals EMPTY = new ContextMarginals();

    private final long[] totals = new long[GROUP_COUNT];
    private final long[] fixedPointSmoothedTotals = new long[GROUP_COUNT];

    /** The index in {@link #slots} of the first slot of each shard, followed by the number of slots. */
    private final long[] shardStarts = new long[ContextCountTable.SHARD_COUNT + 1];

    private final MemorySegment slots;

    private ContextMarginals() {
        Arrays.setAll(shardStarts, shard -> shard);
        slots = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG, 2L * shardStarts.length);
    }

    private ContextMarginals(ChunkSource source, int partitionCount, FileChannel file) throws IOException {
        for (int shard = 0; shard < ContextCountTable.SHARD_COUNT; shard++) {
            ContextCountTable counts = sumShard(source, partitionCount, shard);
            counts.forEach(this::addToTotals);
            ByteBuffer bytes = removeSingletons(counts).copySlots();
            shardStarts[shard + 1] = shardStarts[shard] + bytes.remaining() / ContextCountTable.SLOT_BYTES;
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        }
        slots = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
    }

    /** Sums the chunks of {@code partitionCount} tasks into a temporary file in {@code directory}. */
    public static ContextMarginals sumChunks(ChunkSource source, int partitionCount, Path directory) {
        try (FileChannel file = FileChannel.open(
                Files.createTempFile(directory, "marginals", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            return new ContextMarginals(source, partitionCount, file);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot write the context marginals to %s: %s".formatted(directory, e.getMessage()), e);
        }
    }

    private static ContextCountTable sumShard(ChunkSource source, int partitionCount, int shard) {
        List<byte[]> chunks = new ArrayList<>();
        for (int partition = 0; partition < partitionCount; partition++) {
            int index = shard;
            for (byte[] chunk = source.readChunk(partition, index);
                    chunk != null;
                    chunk = source.readChunk(partition, index)) {
                chunks.add(chunk);
                index += ContextCountTable.SHARD_COUNT;
            }
        }
        ContextCountTable counts = new ContextCountTable(chunks.stream()
                .mapToInt(chunk -> chunk.length / MIN_ENTRY_BYTES)
                .sum());
        for (byte[] chunk : chunks) {
            ByteSource in = new ByteSource(chunk);
            while (in.hasRemaining()) {
                counts.add(in.readLong(), in.readZigZag());
            }
        }
        return counts;
    }

    private void addToTotals(long key, long count) {
        int group = getGroupIndex(key);
        totals[group] += count;
        fixedPointSmoothedTotals[group] += Math.round(FIXED_POINT_SCALE * PpmiWeighter.smooth((double) count));
    }

    /** Most contexts occur once, and a weight never needs their count: it is that of their only pair. */
    private static ContextCountTable removeSingletons(ContextCountTable counts) {
        LongArrayList entries = new LongArrayList();
        counts.forEach((key, count) -> {
            if (count > 1 || getGroupIndex(key) % Channel.ALL.size() == Channel.FREQUENCY.getCode()) {
                entries.add(key);
                entries.add(count);
            }
        });
        ContextCountTable retained = new ContextCountTable(entries.size() / 2);
        for (int i = 0; i < entries.size(); i += 2) {
            retained.add(entries.getLong(i), entries.getLong(i + 1));
        }
        return retained;
    }

    private static int getGroupIndex(WordClass pos, Channel channel) {
        return pos.getCode() * Channel.ALL.size() + channel.getCode();
    }

    private static int getGroupIndex(long key) {
        return ((int) key & ((1 << GROUP_BITS) - 1)) - 1;
    }

    /** Returns a non-zero key. The class is mixed in, so that the keys of one context do not share a slot. */
    static long createKey(WordClass pos, Channel channel, long contextHash) {
        return (Long.rotateLeft(contextHash, 11 * pos.getCode()) << GROUP_BITS) | (getGroupIndex(pos, channel) + 1);
    }

    public boolean isEmpty() {
        return getTokenCount() == 0;
    }

    /** Returns n(c), or 0 if it is 1 and {@code channel} is not {@link Channel#FREQUENCY}. */
    long getContextCount(WordClass pos, Channel channel, long contextHash) {
        return findCount(createKey(pos, channel, contextHash));
    }

    /**
     * Returns {@link #getContextCount} for each of {@code keys}, which come from {@link #createKey}. The first slots of a run of
     * keys are loaded in a loop of their own, whose cache misses overlap because nothing branches on the result.
     */
    long[] getContextCounts(long[] keys) {
        long[] counts = new long[keys.length];
        for (int start = 0; start < keys.length; start += PREFETCHED_KEYS) {
            int end = Math.min(keys.length, start + PREFETCHED_KEYS);
            for (int i = start; i < end; i++) {
                int shard = ContextCountTable.getShard(keys[i]);
                counts[i] = slots.getAtIndex(
                        ValueLayout.JAVA_LONG,
                        2 * (shardStarts[shard] + ContextCountTable.getFirstSlot(keys[i], getSlotCount(shard))));
            }
            for (int i = start; i < end; i++) {
                counts[i] = findCount(keys[i]);
            }
        }
        return counts;
    }

    private int getSlotCount(int shard) {
        return (int) (shardStarts[shard + 1] - shardStarts[shard]);
    }

    private long findCount(long key) {
        int shard = ContextCountTable.getShard(key);
        long start = shardStarts[shard];
        int slotCount = getSlotCount(shard);
        for (int slot = ContextCountTable.getFirstSlot(key, slotCount); ; slot = slot + 1 == slotCount ? 0 : slot + 1) {
            long slotKey = slots.getAtIndex(ValueLayout.JAVA_LONG, 2 * (start + slot));
            if (slotKey == key || slotKey == 0) {
                return slots.getAtIndex(ValueLayout.JAVA_LONG, 2 * (start + slot) + 1);
            }
        }
    }

    /** Returns N, the sum of all n(c). */
    long getTotal(WordClass pos, Channel channel) {
        return totals[getGroupIndex(pos, channel)];
    }

    /** Returns the sum of all {@linkplain PpmiWeighter#smooth smoothed} n(c). */
    double getSmoothedTotal(WordClass pos, Channel channel) {
        return fixedPointSmoothedTotals[getGroupIndex(pos, channel)] / FIXED_POINT_SCALE;
    }

    /** Returns the number of occurrences of a lemma in any of {@code classes}. */
    long getLemmaFrequency(long lemmaHash, List<WordClass> classes) {
        long contextHash = Hashes.mix(FREQUENCY_KIND_HASH, lemmaHash);
        long frequency = 0;
        for (WordClass pos : classes) {
            frequency += getContextCount(pos, Channel.FREQUENCY, contextHash);
        }
        return frequency;
    }

    /** Returns the number of content word tokens. */
    long getTokenCount() {
        return WordClass.ALL.stream()
                .mapToLong(pos -> getTotal(pos, Channel.FREQUENCY))
                .sum();
    }
}
