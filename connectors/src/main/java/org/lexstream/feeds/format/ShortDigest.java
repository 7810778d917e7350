package org.lexstream.feeds.format;

import okio.ByteString;

/** Short hashes for document ids and offsets. Both are persisted, so the function must never change. */
public final class ShortDigest {
    private ShortDigest() {}

    /** Returns the first 64 bits, in hexadecimal, of the SHA-256 of {@code texts} joined by NUL. */
    public static String of(String... texts) {
        return ByteString.encodeUtf8(String.join("\0", texts))
                .sha256()
                .substring(0, 8)
                .hex();
    }
}
