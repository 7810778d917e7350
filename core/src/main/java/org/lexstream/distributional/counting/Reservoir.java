package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import org.lexstream.distributional.contexts.SampleWindow;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * A bottom-k sample of a word's sentences: those with the lowest hash of word and sentence. The sample is independent
 * of the order of arrival and of replays.
 *
 * <p>It holds every sentence whose priority is below a bound. The bound decreases as the word's frequency grows, and
 * leaves a margin of over six standard deviations. Aggregation therefore needs only the word's sentence count to decide
 * what to keep, and never reads the reservoir. Many removals can leave it {@linkplain #isIncomplete incomplete}, in which
 * case the next full refresh rebuilds it.
 *
 * <pre>
 * reservoir = flags:1 bound:8? operation*             bound is present with FLAG_BOUNDED
 * operation = priority:8 section(window) pointer:4    an addition, which replaces one of equal priority
 *           | priority:8 0                            a removal
 * </pre>
 */
public final class Reservoir {
    /**
     * One sampled sentence.
     *
     * @param pointer identifies the document that contains the sentence
     * @param window the {@link SampleWindow} of the word's first occurrence in the sentence
     */
    public record Sample(long priority, int pointer, ByteSource window) {
        /** Returns this sample with the indexes of its window translated by {@code mapping}. */
        public Sample translate(SymbolMapping mapping) {
            ByteSink out = new ByteSink();
            SampleWindow.translate(window.duplicate(), mapping, out);
            return new Sample(priority, pointer, new ByteSource(out.array(), 0, out.size()));
        }
    }

    static final long UNBOUNDED = Long.MAX_VALUE;

    private static final int FLAG_BOUNDED = 1;
    private static final int FLAG_REPLACES = 2;
    private static final int FLAG_UNVERIFIED = 4;

    private final ByteSink operations = new ByteSink();
    private final ByteSink windowBuffer = new ByteSink();
    private long bound = UNBOUNDED;
    private int flags;

    /** Returns the non-negative sort key of a sentence among the sentences of a word. */
    public static long computePriority(long wordId, long sentenceId) {
        return Hashes.mix(wordId, sentenceId) >>> 1;
    }

    /** Returns the mean number of sentences kept for a sample of {@code size}, including the margin. */
    static int computeCapacity(int size) {
        return size + 8 + (int) (6 * Math.sqrt(size));
    }

    /** Returns the exclusive priority bound for a word that occurs in {@code sentenceCount} sentences. */
    static long computeBound(int size, long sentenceCount) {
        int capacity = computeCapacity(size);
        return sentenceCount <= capacity ? UNBOUNDED : Long.MAX_VALUE / sentenceCount * capacity;
    }

    /** Starts an empty delta that covers the priorities below {@code newBound}. */
    void clear(long newBound) {
        operations.clear();
        bound = newBound;
        flags = 0;
    }

    /**
     * Makes this delta replace all earlier ones.
     *
     * @param isUnverified whether the documents may have changed while it was built
     */
    void markAsReplacement(boolean isUnverified) {
        flags = FLAG_REPLACES | (isUnverified ? FLAG_UNVERIFIED : 0);
    }

    boolean isBelowBound(long priority) {
        return priority < bound;
    }

    void add(Sample sample) {
        operations.writeLong(sample.priority).writeSection(sample.window).writeInt(sample.pointer);
    }

    void remove(long priority) {
        operations.writeLong(priority).writeByte(0);
    }

    /** Returns at most {@code maxCount} samples, in ascending order of priority. */
    public List<Sample> getSamples(int maxCount) {
        Long2ObjectOpenHashMap<Sample> samples = new Long2ObjectOpenHashMap<>();
        ByteSource in = new ByteSource(operations.toArray());
        while (in.hasRemaining()) {
            long priority = in.readLong();
            ByteSource window = in.readSection();
            if (window.hasRemaining()) {
                int pointer = in.readInt();
                if (isBelowBound(priority)) {
                    samples.put(priority, new Sample(priority, pointer, window));
                }
            } else {
                samples.remove(priority);
            }
        }
        long[] priorities = samples.keySet().toLongArray();
        Arrays.sort(priorities);
        return Arrays.stream(priorities).limit(maxCount).mapToObj(samples::get).toList();
    }

    /** Returns whether any of the {@code size} lowest-priority sentences of the word may be missing. */
    boolean isIncomplete(int size, long sentenceCount) {
        if ((flags & FLAG_UNVERIFIED) != 0) {
            return true;
        }
        return bound != UNBOUNDED && getSamples(size).size() < Math.min(size, sentenceCount);
    }

    /** Discards the removed samples and those at or above the bound. */
    void compact() {
        List<Sample> samples = getSamples(Integer.MAX_VALUE);
        operations.clear();
        samples.forEach(this::add);
    }

    /** Writes the operations below the bound, with the indexes of their windows translated by {@code mapping}. */
    void write(SymbolMapping mapping, ByteSink out) {
        if (bound == UNBOUNDED) {
            out.writeByte(flags);
        } else {
            out.writeByte(flags | FLAG_BOUNDED).writeLong(bound);
        }
        copyOperations(new ByteSource(operations.array(), 0, operations.size()), mapping, out);
    }

    /** Applies the stored delta in {@code in} after those already applied, translating it by {@code mapping}. */
    void merge(ByteSource in, SymbolMapping mapping) {
        int deltaFlags = in.readByte();
        if ((deltaFlags & FLAG_REPLACES) != 0) {
            clear(UNBOUNDED);
        }
        if ((deltaFlags & FLAG_BOUNDED) != 0) {
            bound = Math.min(bound, in.readLong());
        }
        flags |= deltaFlags & ~FLAG_BOUNDED;
        copyOperations(in, mapping, operations);
    }

    private void copyOperations(ByteSource in, SymbolMapping mapping, ByteSink out) {
        while (in.hasRemaining()) {
            long priority = in.readLong();
            ByteSource window = in.readSection();
            boolean isAddition = window.hasRemaining();
            int pointer = isAddition ? in.readInt() : 0;
            if (isBelowBound(priority) && isAddition) {
                SampleWindow.translate(window, mapping, windowBuffer.clear());
                out.writeLong(priority).writeSection(windowBuffer).writeInt(pointer);
            } else if (isBelowBound(priority)) {
                out.writeLong(priority).writeByte(0);
            }
        }
    }
}
