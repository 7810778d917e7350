package org.lexstream.senses;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.io.Hashes;

/** Numbers the lemmas of sentences, in each word class. No result depends on the numbers. Not thread-safe. */
public final class TokenTable {
    private static final long HYPHEN_HASH = Hashes.of("-");

    private final Object2IntOpenHashMap<DictionaryEntry> codes = new Object2IntOpenHashMap<>();
    private final List<DictionaryEntry> entries = new ArrayList<>();
    private final LongArrayList lemmaHashes = new LongArrayList();
    private final Map<Long, ContextRows> rowsByModelId = new HashMap<>();

    /** Returns the code of {@code entry}: twice its index, plus 1 for a content word. */
    public int internEntry(DictionaryEntry entry) {
        int code = codes.getOrDefault(entry, -1);
        if (code < 0) {
            code = 2 * entries.size() + (entry.pos() == null ? 0 : 1);
            codes.put(entry, code);
            entries.add(entry);
            lemmaHashes.add(Hashes.of(entry.lemma()));
        }
        return code;
    }

    ContextRows getContextRows(ContextModel model) {
        if (rowsByModelId.size() > SenseInducer.CLASSES.size()) {
            rowsByModelId.clear();
        }
        return rowsByModelId.computeIfAbsent(model.getId(), _ -> new ContextRows(this, model));
    }

    /** Returns a number that is greater than every code. */
    int getCodeLimit() {
        return 2 * entries.size();
    }

    static boolean isContent(int code) {
        return (code & 1) == 1;
    }

    /** A parser may tag a hyphen like the parts around it, so its class is ignored. */
    boolean isHyphen(int code) {
        return getLemmaHash(code) == HYPHEN_HASH;
    }

    DictionaryEntry getEntry(int code) {
        return entries.get(code >> 1);
    }

    long getLemmaHash(int code) {
        return lemmaHashes.getLong(code >> 1);
    }
}
