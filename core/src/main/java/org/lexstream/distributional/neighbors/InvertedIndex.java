package org.lexstream.distributional.neighbors;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.weighting.PpmiWeighter;

/**
 * Maps each context of one word class and one channel to the words that have it. A posting packs a word's slot and its
 * weight into one int. Element 0 of a posting list is the number of postings that follow it.
 */
final class InvertedIndex {
    /** The number of slots that fit in a posting beside the weight. */
    static final int MAX_SLOTS = 1 << (Integer.SIZE - PpmiWeighter.WEIGHT_BITS);

    private static final int WEIGHT_MASK = DotProductAccumulator.WEIGHT_MASK;
    /** Contexts are renumbered once at least one in this many has no posting. */
    private static final int UNUSED_CONTEXT_DIVISOR = 32;

    private static final int MIN_DENSE_POSTINGS = 48;
    /** A posting list gets a dense column if it covers at least one slot in this many. */
    private static final int DENSE_SLOT_DIVISOR = 10;
    /** Shared by all empty lists. It has no free capacity, so it is copied before any write. */
    private static final int[] EMPTY_POSTINGS = {0};

    /**
     * The first {@code postingCount} postings of a list, indexed by slot. The low 16 bits of {@code weights} hold the
     * lower half of the slots, and the high 16 bits the upper half.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record DenseColumn(int[] weights, int postingCount) {}

    private final Channel channel;
    private final ContextInterner contextIndexes = new ContextInterner();
    private final ObjectArrayList<int[]> postingLists = new ObjectArrayList<>();
    private final Int2ObjectOpenHashMap<DenseColumn> denseColumns = new Int2ObjectOpenHashMap<>();
    private final DoubleArrayList inverseNorms = new DoubleArrayList();

    InvertedIndex(Channel channel) {
        this.channel = channel;
    }

    /** Indexes {@code word}, which must have the next unused slot, and fills in the indexes of its {@code contextHashes}. */
    void add(IndexedWord word, LongArrayList contextHashes) {
        IndexedVector vector = word.getVector(channel);
        int[] contexts = vector.contexts;
        short[] weights = vector.weights;
        contextIndexes.prefetch(contextHashes);
        for (int i = 0; i < contexts.length; i++) {
            contexts[i] = internContext(contextHashes.getLong(i));
        }
        // Loading all lists in a separate loop lets their cache misses overlap.
        int[] postingCounts = new int[contexts.length];
        for (int i = 0; i < contexts.length; i++) {
            postingCounts[i] = postingLists.get(contexts[i])[0];
        }

        for (int i = 0; i < contexts.length; i++) {
            appendPosting(contexts[i], postingCounts[i] + 1, word.slot << PpmiWeighter.WEIGHT_BITS | weights[i]);
        }
        inverseNorms.add(vector.inverseNorm);
    }

    /** Fills in the indexes of the {@code contextHashes} of a word that is not indexed. An unknown context gets weight 0. */
    void resolveContexts(IndexedWord word, LongArrayList contextHashes) {
        IndexedVector vector = word.getVector(channel);
        contextIndexes.prefetch(contextHashes);
        for (int i = 0; i < vector.contexts.length; i++) {
            int context = contextIndexes.get(contextHashes.getLong(i));
            vector.contexts[i] = Math.max(0, context);
            vector.weights[i] = context < 0 ? 0 : vector.weights[i];
        }
    }

    private int internContext(long contextHash) {
        int context = contextIndexes.putIfAbsent(contextHash, postingLists.size());
        if (context >= 0) {
            return context;
        }
        postingLists.add(EMPTY_POSTINGS);
        return postingLists.size() - 1;
    }

    /** Appends {@code posting} as number {@code count} of its list. */
    private void appendPosting(int context, int count, int posting) {
        int[] postings = postingLists.get(context);
        if (count == postings.length) {
            postings = Arrays.copyOf(postings, count + count / 2 + 1);
            postingLists.set(context, postings);
        }
        postings[0] = count;
        postings[count] = posting;
    }

    /**
     * Moves each slot to {@code newSlots[slot]}, or drops it if that is negative. {@link #buildDenseColumns} must be
     * called before the next search.
     */
    void remapSlots(int[] newSlots, int newSlotCount) {
        for (int context = 0; context < postingLists.size(); context++) {
            int[] postings = postingLists.get(context);
            int keptCount = 0;
            for (int i = 1; i <= postings[0]; i++) {
                int slot = newSlots[postings[i] >>> PpmiWeighter.WEIGHT_BITS];
                if (slot >= 0) {
                    keptCount++;
                    postings[keptCount] = slot << PpmiWeighter.WEIGHT_BITS | (postings[i] & WEIGHT_MASK);
                }
            }
            if (keptCount == 0) {
                postingLists.set(context, EMPTY_POSTINGS);
            } else {
                postings[0] = keptCount;
                if (2 * keptCount < postings.length - 1) {
                    postingLists.set(context, Arrays.copyOf(postings, keptCount + 1));
                }
            }
        }
        for (int slot = 0; slot < newSlots.length; slot++) {
            if (newSlots[slot] >= 0) {
                inverseNorms.set(newSlots[slot], inverseNorms.getDouble(slot));
            }
        }
        inverseNorms.size(newSlotCount);
    }

    /** Frees the contexts that have no posting, if there are many. {@code words} must be all words of the class. */
    void removeUnusedContexts(List<@Nullable IndexedWord> words) {
        int[] newIndexes = new int[postingLists.size()];
        int usedCount = 0;
        for (int context = 0; context < newIndexes.length; context++) {
            newIndexes[context] = postingLists.get(context)[0] == 0 ? -1 : usedCount++;
        }
        if (newIndexes.length - usedCount <= newIndexes.length / UNUSED_CONTEXT_DIVISOR) {
            return;
        }
        postingLists.removeIf(postings -> postings[0] == 0);
        postingLists.trim();
        contextIndexes.values().removeIf((int context) -> newIndexes[context] < 0);
        contextIndexes.long2IntEntrySet().fastForEach(entry -> entry.setValue(newIndexes[entry.getIntValue()]));
        contextIndexes.trim();
        for (IndexedWord word : words) {
            int[] contexts = requireNonNull(word).getContexts(channel);
            Arrays.setAll(contexts, i -> newIndexes[contexts[i]]);
        }
    }

    /**
     * Copies each long posting list into a {@link DenseColumn}. Long lists account for most of the search time, and a
     * column is read with SIMD instructions. Postings that are added later are read from the list.
     */
    void buildDenseColumns() {
        denseColumns.clear();
        int slotCount = inverseNorms.size();
        for (int context = 0; context < postingLists.size(); context++) {
            int[] postings = postingLists.get(context);
            if (postings[0] >= Math.max(MIN_DENSE_POSTINGS, slotCount / DENSE_SLOT_DIVISOR)) {
                int[] weights = new int[(slotCount + 1) / 2];
                for (int i = 1; i <= postings[0]; i++) {
                    int slot = postings[i] >>> PpmiWeighter.WEIGHT_BITS;
                    int shift = slot / weights.length * Short.SIZE;
                    weights[slot % weights.length] |= (postings[i] & WEIGHT_MASK) << shift;
                }
                denseColumns.put(context, new DenseColumn(weights, postings[0]));
            }
        }
    }

    /** Computes the dot product of {@code word} with every slot into {@code accumulator}. */
    void computeDotProducts(IndexedWord word, DotProductAccumulator accumulator) {
        int[] contexts = word.getContexts(channel);
        short[] weights = word.getWeights(channel);
        int start = 0;
        do {
            int end = findRunEnd(weights, start);
            accumulator.startRun(inverseNorms.size(), start == 0);
            accumulateRun(contexts, weights, start, end, accumulator);
            start = end;
        } while (start < weights.length);
    }

    private static int findRunEnd(short[] weights, int start) {
        int remainingWeight = DotProductAccumulator.MAX_RUN_WEIGHT;
        int end = start;
        while (end < weights.length && weights[end] <= remainingWeight) {
            remainingWeight -= weights[end];
            end++;
        }
        return end;
    }

    private void accumulateRun(int[] contexts, short[] weights, int start, int end, DotProductAccumulator accumulator) {
        // Loading all lists in a separate loop lets their cache misses overlap.
        int[][] lists = new int[end - start][];
        int[] postingCounts = new int[lists.length];
        for (int i = 0; i < lists.length; i++) {
            lists[i] = weights[start + i] == 0 ? EMPTY_POSTINGS : postingLists.get(contexts[start + i]);
            postingCounts[i] = lists[i][0];
        }
        List<int[]> columns = new ArrayList<>();
        IntList columnWeights = new IntArrayList();
        int[] denseCounts = new int[lists.length];
        for (int i = 0; i < lists.length; i++) {
            DenseColumn column = postingCounts[i] < MIN_DENSE_POSTINGS ? null : denseColumns.get(contexts[start + i]);
            if (column != null) {
                columns.add(column.weights);
                columnWeights.add(weights[start + i]);
                denseCounts[i] = column.postingCount;
            }
        }
        accumulator.addColumns(columns, columnWeights);
        for (int i = 0; i < lists.length; i++) {
            accumulator.prefetchPostings(lists[i], denseCounts[i] + 1, postingCounts[i]);
        }
        for (int i = 0; i < lists.length; i++) {
            accumulator.addPostings(weights[start + i], lists[i], denseCounts[i] + 1, postingCounts[i]);
        }
    }

    /** Returns the reciprocal of each slot's norm, or 0 for an empty vector. The array may have trailing elements. */
    double[] getInverseNorms() {
        return inverseNorms.elements();
    }
}
