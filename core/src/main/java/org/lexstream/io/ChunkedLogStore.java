package org.lexstream.io;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Stores a fixed number of append-only byte logs in a table. A log is the concatenation of its chunks 0, 1, 2..., so an
 * append costs one small write regardless of the log's length, and no value exceeds {@link #MAX_CHUNK_BYTES}. Keys are
 * reused, which keeps a compacted changelog bounded. Not thread-safe.
 */
public final class ChunkedLogStore {
    private static final int MAX_CHUNK_BYTES = 512 * 1024;
    private static final int SMALL_CHUNK_BYTES = 2048;
    private static final int MIN_CHUNKS_TO_COALESCE = 24;
    private static final int UNKNOWN_COUNT = -1;

    private final StateTable<LogChunkKey, byte[]> table;
    private final int partition;
    private final int[] chunkCounts;

    /** The result of the last probe. The logs of a bulk load have similar counts. */
    private int lastProbedCount;

    public ChunkedLogStore(StateTable<LogChunkKey, byte[]> table, int partition, int logCount) {
        this.table = table;
        this.partition = partition;
        this.chunkCounts = new int[logCount];
        Arrays.fill(chunkCounts, UNKNOWN_COUNT);
    }

    public void append(int log, ByteSink bytes) {
        replaceTail(log, getChunkCount(log), bytes.array(), bytes.size());
    }

    public void replace(int log, ByteSink bytes) {
        replaceTail(log, 0, bytes.array(), bytes.size());
    }

    /** Returns the whole log. It writes nothing, so a task may call it during initialization. */
    public byte[] read(int log) {
        return concatenateChunks(readChunks(log));
    }

    /** Returns the whole log, and merges a long run of small chunks at its end so that later reads stay cheap. */
    public byte[] readAndCoalesce(int log) {
        List<byte[]> chunks = readChunks(log);
        int firstSmall = chunks.size();
        while (firstSmall > 0 && chunks.get(firstSmall - 1).length < SMALL_CHUNK_BYTES) {
            firstSmall--;
        }
        if (chunks.size() - firstSmall >= MIN_CHUNKS_TO_COALESCE) {
            byte[] tail = concatenateChunks(chunks.subList(firstSmall, chunks.size()));
            replaceTail(log, firstSmall, tail, tail.length);
        }
        return concatenateChunks(chunks);
    }

    private List<byte[]> readChunks(int log) {
        List<byte[]> chunks = new ArrayList<>();
        byte[] chunk = table.get(createKey(log, 0));
        while (chunk != null) {
            chunks.add(chunk);
            chunk = table.get(createKey(log, chunks.size()));
        }
        chunkCounts[log] = chunks.size();
        return chunks;
    }

    private static byte[] concatenateChunks(List<byte[]> chunks) {
        ByteBuffer buffer = ByteBuffer.allocate(
                chunks.stream().mapToInt(chunk -> chunk.length).sum());
        chunks.forEach(buffer::put);
        return buffer.array();
    }

    /** Replaces the chunks from {@code firstChunk} on with the first {@code length} of {@code bytes}. */
    private void replaceTail(int log, int firstChunk, byte[] bytes, int length) {
        int previousCount = getChunkCount(log);
        int count = firstChunk;
        for (int start = 0; start < length; start += MAX_CHUNK_BYTES) {
            table.put(
                    createKey(log, count), Arrays.copyOfRange(bytes, start, Math.min(length, start + MAX_CHUNK_BYTES)));
            count++;
        }
        chunkCounts[log] = count;
        for (int chunk = previousCount - 1; chunk >= count; chunk--) {
            table.delete(createKey(log, chunk));
        }
    }

    private int getChunkCount(int log) {
        if (chunkCounts[log] == UNKNOWN_COUNT) {
            chunkCounts[log] = probeChunkCount(log);
        }
        return chunkCounts[log];
    }

    /** Finds the number of stored chunks by galloping search. Only a probe of a chunk that exists reads the disk. */
    private int probeChunkCount(int log) {
        int count = lastProbedCount;
        while (count > 0 && !table.contains(createKey(log, count - 1))) {
            count--;
        }
        lastProbedCount = GallopingSearch.findLast(count, probe -> table.contains(createKey(log, probe - 1)));
        return lastProbedCount;
    }

    private LogChunkKey createKey(int log, int chunk) {
        return new LogChunkKey(partition, log, chunk);
    }
}
