package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lexstream.distributional.contexts.Span;

/**
 * The occurrences in a batch, grouped by word with a counting sort. Groups are ordered by partition and sort key, and the spans within
 * a group keep the order of the batch.
 */
final class GroupedOccurrences {
    /** The spans of group g are at the indexes from {@code getStart(g)} to {@code getEnd(g)}, exclusive. */
    final long[] spans;

    private final long[] wordIds;
    private final int[] starts;

    GroupedOccurrences(SentenceBatch batch, int partitionCount) {
        LongArrayList distinctWords = new LongArrayList();
        Long2IntOpenHashMap wordIndexes = new Long2IntOpenHashMap(batch.getTokenCount() / 16);
        wordIndexes.defaultReturnValue(-1);
        IntArrayList wordIndexOfSpan = new IntArrayList(batch.getTokenCount() / 3);
        LongArrayList unsortedSpans = new LongArrayList(batch.getTokenCount() / 3);
        batch.findOccurrences((wordId, span) -> {
            int wordIndex = wordIndexes.putIfAbsent(wordId, distinctWords.size());
            if (wordIndex < 0) {
                wordIndex = distinctWords.size();
                distinctWords.add(wordId);
            }
            wordIndexOfSpan.add(wordIndex);
            unsortedSpans.add(span);
        });
        int[] groupOfWord = rankWords(distinctWords, partitionCount);
        wordIds = new long[groupOfWord.length];
        for (int wordIndex = 0; wordIndex < groupOfWord.length; wordIndex++) {
            wordIds[groupOfWord[wordIndex]] = distinctWords.getLong(wordIndex);
        }
        starts = computeStarts(wordIndexOfSpan, groupOfWord);
        spans = new long[unsortedSpans.size()];
        int[] nextIndexes = starts.clone();
        for (int i = 0; i < spans.length; i++) {
            int group = groupOfWord[wordIndexOfSpan.getInt(i)];
            spans[nextIndexes[group]++] = unsortedSpans.getLong(i);
        }
    }

    /** Returns each word's position in the order of partition and sort key. */
    private static int[] rankWords(LongList wordIds, int partitionCount) {
        long[] partitions = new long[wordIds.size()];
        Arrays.setAll(partitions, index -> WordPartitioner.getPartition(wordIds.getLong(index), partitionCount));
        long[] sortKeys = new long[partitions.length];
        Arrays.setAll(sortKeys, index -> WordPartitioner.getSortKey(wordIds.getLong(index)));
        int[] order = IntStream.range(0, sortKeys.length).toArray();
        LongArrays.radixSortIndirect(order, partitions, sortKeys, /* stable= */ false);
        int[] ranks = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
        }
        return ranks;
    }

    private static int[] computeStarts(IntList wordIndexOfSpan, int[] groupOfWord) {
        int[] starts = new int[groupOfWord.length + 1];
        for (int i = 0; i < wordIndexOfSpan.size(); i++) {
            starts[groupOfWord[wordIndexOfSpan.getInt(i)] + 1]++;
        }
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        return starts;
    }

    int getGroupCount() {
        return wordIds.length;
    }

    long getWordId(int group) {
        return wordIds[group];
    }

    int getStart(int group) {
        return starts[group];
    }

    int getEnd(int group) {
        return starts[group + 1];
    }

    /** Returns whether {@code spans[index]} is the first span of {@code group} in its sentence. */
    boolean isFirstInSentence(int group, int index) {
        return index == starts[group] || Span.getSentence(spans[index]) != Span.getSentence(spans[index - 1]);
    }
}
