package org.lexstream.aliases;

import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.language.AliasCues;
import org.lexstream.text.TokenType;

/** A direct-mapped cache of shapes, by the 64-bit hash of the encoded token type. Most types recur across documents. Not thread-safe. */
final class ShapedTypeCache {
    private static final int SLOT_COUNT = 1 << 14;

    private final AliasCues cues;
    private final long[] hashes = new long[SLOT_COUNT];
    private final ShapedType[] types = new ShapedType[SLOT_COUNT];

    ShapedTypeCache(AliasCues cues) {
        this.cues = cues;
    }

    /** Returns the shape of the {@link TokenType} in {@code encoded}, which it may consume. */
    ShapedType getType(ByteSource encoded) {
        long hash = Hashes.of(encoded.array(), encoded.position(), encoded.remaining());
        int slot = (int) hash & (SLOT_COUNT - 1);
        if (hashes[slot] != hash || types[slot] == null) {
            types[slot] = ShapedType.of(TokenType.read(encoded), cues);
            hashes[slot] = hash;
        }
        return types[slot];
    }
}
