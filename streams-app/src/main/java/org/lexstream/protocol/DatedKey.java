package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.lexstream.io.BinaryCodec;

/** A record key under a day since 1970. Encoded keys sort by day. */
public record DatedKey(long day, String key) {
    static final BinaryCodec<DatedKey> CODEC = BinaryCodec.ofFields(
            (out, dated) -> out.writeLong(dated.day ^ Long.MIN_VALUE).writeBytes(dated.key.getBytes(UTF_8)),
            in -> new DatedKey(in.readLong() ^ Long.MIN_VALUE, in.decodeRemaining()));
}
