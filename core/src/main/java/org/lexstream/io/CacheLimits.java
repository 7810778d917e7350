package org.lexstream.io;

/** The sizes of caches that would otherwise grow with the vocabulary. Results do not depend on them. */
public final class CacheLimits {
    /** The token types that one thread caches in one step: at about 300 bytes each, a fortieth of the maximum heap. */
    public static final int MAX_TOKEN_TYPES = Math.clamp(Runtime.getRuntime().maxMemory() / 12_000, 20_000, 300_000);

    private CacheLimits() {}
}
