package org.lexstream.distributional.weighting;

import java.util.List;
import java.util.stream.Stream;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.io.ByteSink;
import org.lexstream.text.Word;

/**
 * Sums one task's share of the {@link ContextMarginals} in bounded memory. When its table is full it publishes the rare
 * contexts, so a context may be in several chunks.
 *
 * <p>Chunks are {@code (key:8 count)*} and are numbered from 0. Each holds one shard of the keys, the one that equals its
 * index modulo the number of shards, so that the sum of all tasks can be computed one shard at a time. Not thread-safe.
 */
public final class MarginalsAccumulator {
    /** Receives the chunks in order of {@code index}. */
    public interface ChunkSink {
        void accept(int index, byte[] chunk);
    }

    private static final int INITIAL_CAPACITY = 1 << 10;
    private static final int GROWTH_FACTOR = 4;
    private static final int BUFFERED_PAIRS = 256;
    private static final int MAX_CHUNK_BYTES = 512 * 1024;

    /** A full table keeps the contexts with at least this count, since they are likely to occur again. */
    private static final int MIN_RETAINED_COUNT = 4;

    private final WeightingConfig config;
    private final int maxCapacity;
    private final ChunkSink sink;
    private final List<ByteSink> chunks =
            Stream.generate(ByteSink::new).limit(ContextCountTable.SHARD_COUNT).toList();
    private final long[] bufferedKeys = new long[BUFFERED_PAIRS];
    private final long[] bufferedCounts = new long[BUFFERED_PAIRS];
    private int bufferedCount;
    private ContextCountTable table = new ContextCountTable(INITIAL_CAPACITY);
    private int chunkCount;

    /** Creates an accumulator whose table takes at most about {@code maxBytes}. */
    public MarginalsAccumulator(WeightingConfig config, long maxBytes, ChunkSink sink) {
        this.config = config;
        this.maxCapacity = Math.max(INITIAL_CAPACITY, ContextCountTable.computeCapacity(maxBytes));
        this.sink = sink;
    }

    /** Adds the pairs of every word in {@code bucket}, except for the terms that the configuration excludes. */
    public void addBucket(RowBucket bucket) {
        Vocabulary vocabulary = bucket.getVocabulary();
        for (long wordId : bucket.getWordIds()) {
            Word word = bucket.getWord(wordId);
            if (!config.excludesTermsFromMarginals() || !isTerm(word.lemma())) {
                bucket.readPairs(wordId, (context, count) -> {
                    Channel channel = vocabulary.getChannel(context);
                    if (channel != Channel.STRUCTURE) {
                        add(ContextMarginals.createKey(word.pos(), channel, vocabulary.getContextHash(context)), count);
                    }
                });
            }
        }
    }

    private static boolean isTerm(String lemma) {
        return lemma.indexOf(' ') >= 0 || lemma.indexOf('-', 1) >= 0;
    }

    private void add(long key, long count) {
        bufferedKeys[bufferedCount] = key;
        bufferedCounts[bufferedCount] = count;
        if (++bufferedCount == BUFFERED_PAIRS) {
            flushBuffer();
        }
    }

    private void flushBuffer() {
        if (table.size() + bufferedCount > table.getCapacity()) {
            if (table.getCapacity() < maxCapacity) {
                ContextCountTable previous = table;
                table = new ContextCountTable(
                        (int) Math.min(maxCapacity, (long) GROWTH_FACTOR * previous.getCapacity()));
                previous.forEach(table::add);
            }
            if (table.size() + bufferedCount > maxCapacity) {
                spillRareContexts();
            }
        }
        table.addAll(bufferedKeys, bufferedCounts, bufferedCount);
        bufferedCount = 0;
    }

    private void spillRareContexts() {
        ContextCountTable previous = table;
        table = new ContextCountTable(maxCapacity);
        previous.forEach((key, count) -> {
            if (count >= MIN_RETAINED_COUNT && table.size() < maxCapacity / 2) {
                table.add(key, count);
            } else {
                writeEntry(key, count);
            }
        });
        publishChunks();
    }

    private void writeEntry(long key, long count) {
        ByteSink chunk = chunks.get(ContextCountTable.getShard(key));
        if (chunk.writeLong(key).writeZigZag(count).size() >= MAX_CHUNK_BYTES) {
            publishChunks();
        }
    }

    private void publishChunks() {
        for (ByteSink chunk : chunks) {
            sink.accept(chunkCount++, chunk.toArray());
            chunk.clear();
        }
    }

    /** Publishes the remaining counts, and returns the number of all chunks. Call it once. */
    public int finish() {
        flushBuffer();
        table.forEach(this::writeEntry);
        publishChunks();
        return chunkCount;
    }
}
