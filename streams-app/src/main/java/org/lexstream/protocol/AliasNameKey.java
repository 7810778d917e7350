package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.KeyPrefix;

/** A name in lower case, and the key of one group that has it. */
public record AliasNameKey(String name, String groupKey) {
    static final BinaryCodec<AliasNameKey> CODEC = BinaryCodec.ofFields(
            (out, key) -> out.writeString(key.name).writeString(key.groupKey),
            in -> new AliasNameKey(in.readString(), in.readString()));

    /** The prefix of every group of {@code name}. */
    public static KeyPrefix<AliasNameKey> prefixOfName(String name) {
        return new KeyPrefix<>(new ByteSink().writeString(name).toArray());
    }
}
