package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** The content hash of all stored state. The manifest records its {@link #ALGORITHM_NAME}. */
public final class Hashes {
    public static final String ALGORITHM_NAME = "komihash-5.0";

    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private Hashes() {}

    public static long of(byte[] bytes, int offset, int length) {
        return HASHER.hashBytesToLong(bytes, offset, length);
    }

    public static long of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return of(bytes, 0, bytes.length);
    }

    /** Hashes the ordered pair {@code (first, second)} with the SplitMix64 finalizer. */
    public static long mix(long first, long second) {
        long z = first * 0x9E3779B97F4A7C15L + second + 0x632BE59BD9B4E019L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
