package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;

/** The key of one chunk of a value that a task publishes in several records. */
public record ChunkId(int partition, int index) {
    static final BinaryCodec<ChunkId> CODEC = BinaryCodec.ofFields(
            (out, id) -> out.writeVarint(id.partition).writeInt(id.index),
            in -> new ChunkId(in.readVarint(), in.readInt()));
}
