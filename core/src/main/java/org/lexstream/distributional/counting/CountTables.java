package org.lexstream.distributional.counting;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.InMemoryTable;
import org.lexstream.io.LogChunkKey;
import org.lexstream.io.StateTable;
import org.lexstream.text.Word;

/**
 * The tables that one {@link CooccurrenceCounter} writes. They must commit atomically.
 *
 * @param dictionaries the logs of the {@link SymbolDictionary}s
 * @param frequencies the shards of the {@link FrequencyLog}
 * @param rows the logs of {@link CooccurrenceRow} deltas
 * @param pendingDeltas the records of {@link PendingDeltas}, by sequence number from 0
 */
public record CountTables(
        StateTable<LogChunkKey, byte[]> dictionaries,
        StateTable<LogChunkKey, byte[]> frequencies,
        StateTable<LogChunkKey, byte[]> rows,
        StateTable<Long, byte[]> pendingDeltas,
        FormWriter formWriter) {
    /** Stores or deletes a normalized inflected form of a word. It may be called again with the same arguments. */
    public interface FormWriter {
        void writeForm(String form, Word word, boolean isAttested);
    }

    /** Creates empty tables on the heap. */
    public static CountTables createInMemory(FormWriter formWriter) {
        return new CountTables(
                new InMemoryTable<>(LogChunkKey.CODEC),
                new InMemoryTable<>(LogChunkKey.CODEC),
                new InMemoryTable<>(LogChunkKey.CODEC),
                new InMemoryTable<>(BinaryCodec.FIXED_LONG),
                formWriter);
    }
}
