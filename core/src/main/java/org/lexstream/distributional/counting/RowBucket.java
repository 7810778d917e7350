package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.RowCodec.StoredDelta;
import org.lexstream.io.ByteSource;
import org.lexstream.text.Word;

/** A snapshot of the {@link CooccurrenceRow} deltas of the words that share one log. */
public final class RowBucket {
    /** Compaction is worth its cost above this mean number of deltas. */
    private static final int MAX_DELTAS_PER_WORD = 4;

    private final Long2ObjectLinkedOpenHashMap<List<StoredDelta>> deltasByWord = new Long2ObjectLinkedOpenHashMap<>();
    private final RowCodec codec;
    private final CooccurrenceRow scratchRow;
    private int deltaCount;
    private final LongSet idsWithRemovals = new LongOpenHashSet();

    /** Keeps the deltas in {@code log} of the words that satisfy {@code wordFilter}. */
    RowBucket(byte[] log, RowCodec codec, CooccurrenceRow scratchRow, LongPredicate wordFilter) {
        this.codec = codec;
        this.scratchRow = scratchRow;
        ByteSource in = new ByteSource(log);
        while (in.hasRemaining()) {
            StoredDelta delta = StoredDelta.read(in);
            long wordId = CooccurrenceRow.readWordId(delta.body());
            if (wordFilter.test(wordId)) {
                deltaCount++;
                if (CooccurrenceRow.readHasRemovals(delta.body())) {
                    idsWithRemovals.add(wordId);
                }
                deltasByWord.computeIfAbsent(wordId, _ -> new ArrayList<>(1)).add(delta);
            }
        }
    }

    public long[] getWordIds() {
        return deltasByWord.keySet().toLongArray();
    }

    public Word getWord(long wordId) {
        return CooccurrenceRow.readWord(deltasByWord.get(wordId).getFirst().body());
    }

    /** Returns the vocabulary of the rows and pairs that were read last. The next read of a bucket may replace it. */
    public Vocabulary getVocabulary() {
        return codec.getVocabulary();
    }

    /** Passes the pairs of each of a word's deltas to {@code sink}. A context may repeat, and a count may be negative. */
    public void readPairs(long wordId, ContextSink sink) {
        for (StoredDelta delta : deltasByWord.get(wordId)) {
            CooccurrenceRow.readPairs(delta.body(), codec.createDecoder(delta), sink);
        }
    }

    /** Returns the sum of a word's deltas. The result is overwritten by the next read of any row. */
    public CooccurrenceRow readRow(long wordId) {
        List<StoredDelta> deltas = deltasByWord.get(wordId);
        int byteCount = 0;
        for (StoredDelta delta : deltas) {
            byteCount += delta.body().remaining();
        }
        scratchRow.reset(getWord(wordId), byteCount / PairCounts.EXPECTED_BYTES_PER_PAIR, Reservoir.UNBOUNDED);
        for (StoredDelta delta : deltas) {
            scratchRow.merge(delta.body(), codec.createDecoder(delta));
        }
        return scratchRow;
    }

    /** Reads a word's reservoir without decoding its pairs. */
    Reservoir readReservoir(long wordId) {
        Reservoir reservoir = new Reservoir();
        for (StoredDelta delta : deltasByWord.get(wordId)) {
            CooccurrenceRow.mergeReservoir(delta.body(), codec.createDecoder(delta), reservoir);
        }
        return reservoir;
    }

    /** Returns a row with only the form counts of a word. The result is overwritten by the next read of any row. */
    CooccurrenceRow readForms(long wordId) {
        scratchRow.reset(getWord(wordId), 0, Reservoir.UNBOUNDED);
        deltasByWord.get(wordId).forEach(delta -> scratchRow.mergeForms(delta.body()));
        return scratchRow;
    }

    /** Returns the words whose deltas still contain removed text. */
    LongSet getIdsWithRemovals() {
        return idsWithRemovals;
    }

    boolean hasManyDeltas() {
        return deltaCount > MAX_DELTAS_PER_WORD * deltasByWord.size();
    }

    /** Passes every delta to {@link RowCodec#markCodes}. */
    void markCodes() {
        deltasByWord.values().forEach(deltas -> deltas.forEach(delta -> codec.markCodes(delta.body())));
    }
}
