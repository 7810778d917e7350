package org.lexstream.text;

import org.jspecify.annotations.Nullable;
import org.lexstream.io.Hashes;

/**
 * The layout of the 32 bits with which a sampled sentence refers to its record: 16 from the hash of the document id, 8
 * from the hash of the record key, and 8 from the hash of the source. Records may share a pointer.
 */
public final class SentencePointer {
    /** The source code of a record that names no source. */
    public static final int UNKNOWN_SOURCE = 0;

    public static final int SOURCE_CODE_COUNT = 256;

    private SentencePointer() {}

    /** Combines the first 24 bits of {@code keyHash}, the prefix of the record's stored key, with its source. */
    public static int of(int keyHash, @Nullable String source) {
        int sourceCode = source == null
                ? UNKNOWN_SOURCE
                : 1 + Math.floorMod(Hashes.of(Word.normalize(source)), SOURCE_CODE_COUNT - 1);
        return (keyHash & -SOURCE_CODE_COUNT) | sourceCode;
    }

    public static int getDocumentCode(int pointer) {
        return pointer >>> Short.SIZE;
    }

    public static int getSourceCode(int pointer) {
        return pointer & (SOURCE_CODE_COUNT - 1);
    }
}
