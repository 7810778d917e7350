package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.KeyPrefix;
import org.lexstream.senses.ContextModel;

/** The key of one chunk of an encoded {@link ContextModel}. */
public record ContextModelChunk(long modelId, int index) {
    static final BinaryCodec<ContextModelChunk> CODEC = BinaryCodec.ofFields(
            (out, key) -> out.writeLong(key.modelId).writeInt(key.index),
            in -> new ContextModelChunk(in.readLong(), in.readInt()));

    /** The prefix of all chunks of one model, which sort by index. */
    public static KeyPrefix<ContextModelChunk> prefixOfModel(long modelId) {
        return new KeyPrefix<>(new ByteSink().writeLong(modelId).toArray());
    }
}
