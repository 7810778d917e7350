package org.lexstream.distributional.counting;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.WordDeltaBatch.WordDelta;
import org.lexstream.io.ByteSource;

/** Reads several {@link WordDeltaBatch}es together, one word at a time, in order of sort key. */
final class BatchMerger {
    /** The next unread delta of the batch at {@code batchIndex}. */
    private record Cursor(long sortKey, int batchIndex, WordDelta delta) implements Comparable<Cursor> {
        @Override
        public int compareTo(Cursor other) {
            return sortKey == other.sortKey
                    ? Integer.compare(batchIndex, other.batchIndex)
                    : Long.compare(sortKey, other.sortKey);
        }
    }

    private final List<WordDeltaBatch.Reader> readers;
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>();

    /** Adds the symbols of {@code batches} to {@code vocabulary}. */
    BatchMerger(List<ByteSource> batches, Vocabulary vocabulary) {
        readers = batches.stream()
                .map(batch -> new WordDeltaBatch.Reader(batch, vocabulary))
                .toList();
        IntStream.range(0, readers.size()).forEach(this::advanceCursor);
    }

    private void advanceCursor(int batchIndex) {
        WordDeltaBatch.Reader reader = readers.get(batchIndex);
        if (reader.hasNext()) {
            WordDelta delta = reader.readNext();
            cursors.add(new Cursor(WordPartitioner.getSortKey(delta.wordId()), batchIndex, delta));
        }
    }

    boolean hasNext() {
        return !cursors.isEmpty();
    }

    long peekWordId() {
        return cursors.element().delta.wordId();
    }

    /** Returns the deltas of the next word in the order of the batches, on which a reservoir's operations depend. */
    List<WordDelta> readNextWord() {
        long wordId = peekWordId();
        List<WordDelta> deltas = new ArrayList<>(1);
        while (hasNext() && peekWordId() == wordId) {
            Cursor cursor = cursors.remove();
            deltas.add(cursor.delta);
            advanceCursor(cursor.batchIndex);
        }
        return deltas;
    }
}
