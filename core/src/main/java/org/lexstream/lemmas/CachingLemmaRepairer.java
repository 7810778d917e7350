package org.lexstream.lemmas;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.lexstream.io.Hashes;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.TokenType;

/**
 * Remembers the types that another repairer leaves unchanged, which are nearly all. Counting and indexing meet the same
 * types on several threads. The table has a fixed size, and a collision evicts. Thread-safe.
 */
final class CachingLemmaRepairer implements LemmaRepairer {
    private static final int SLOT_COUNT = 1 << 19;

    private static final Map<String, LemmaRepairer> INSTANCES_BY_LANGUAGE = new ConcurrentHashMap<>();

    private final LemmaRepairer delegate;
    private final AtomicLongArray unchangedTypeHashes = new AtomicLongArray(SLOT_COUNT);

    private CachingLemmaRepairer(LemmaRepairer delegate) {
        this.delegate = delegate;
    }

    /** Returns the process's one repairer for {@code language}, which must use WordNet. */
    static LemmaRepairer getShared(LanguageProfile language) {
        return INSTANCES_BY_LANGUAGE.computeIfAbsent(
                language.code(), _ -> new CachingLemmaRepairer(new EnglishLemmaRepairer(language.glossGrammar())));
    }

    @Override
    public TokenType repairToken(TokenType type) {
        byte[] encoded = type.encode();
        long hash = Hashes.of(encoded, 0, encoded.length);
        int slot = (int) hash & (SLOT_COUNT - 1);
        if (unchangedTypeHashes.getOpaque(slot) == hash) {
            return type;
        }
        TokenType repaired = delegate.repairToken(type);
        if (repaired.equals(type)) {
            unchangedTypeHashes.setOpaque(slot, hash);
        }
        return repaired;
    }
}
