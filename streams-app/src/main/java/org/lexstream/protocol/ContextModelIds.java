package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.senses.ContextModel;

/**
 * The stored {@link ContextModel}s of one word class. {@link #NONE} stands for a missing one.
 *
 * @param previous the model that taggers use until the refresh that trained {@code current} has replaced them
 */
public record ContextModelIds(long current, long previous) {
    public static final long NONE = 0;
    public static final ContextModelIds EMPTY = new ContextModelIds(NONE, NONE);

    static final BinaryCodec<ContextModelIds> CODEC = BinaryCodec.ofFields(
            (out, ids) -> out.writeLong(ids.current).writeLong(ids.previous),
            in -> new ContextModelIds(in.readLong(), in.readLong()));
}
