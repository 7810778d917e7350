package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;

/**
 * How far the reference task has read the definitions or the decisions.
 *
 * @param offset that of the last record read
 * @param changeCount the value of {@link Watermark#LIVE_REFERENCES} that covers the record
 */
public record ReferencePosition(long offset, long changeCount) {
    static final BinaryCodec<ReferencePosition> CODEC = BinaryCodec.ofFields(
            (out, position) -> out.writeVarint(position.offset).writeVarint(position.changeCount),
            in -> new ReferencePosition(in.readVarlong(), in.readVarlong()));
}
