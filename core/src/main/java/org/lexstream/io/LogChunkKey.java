package org.lexstream.io;

/** Identifies chunk number {@code chunk} of log number {@code log} in the task of {@code partition}. */
public record LogChunkKey(int partition, int log, int chunk) {
    /** The chunk number has a fixed width, so that the chunks of a log sort in order. */
    public static final BinaryCodec<LogChunkKey> CODEC = BinaryCodec.ofFields(
            (out, key) -> out.writeVarint(key.partition).writeVarint(key.log).writeInt(key.chunk),
            in -> new LogChunkKey(in.readVarint(), in.readVarint(), in.readInt()));

    /** Returns the prefix of all chunks of one log. */
    public static KeyPrefix<LogChunkKey> prefixOfLog(int partition, int log) {
        return new KeyPrefix<>(
                new ByteSink().writeVarint(partition).writeVarint(log).toArray());
    }
}
