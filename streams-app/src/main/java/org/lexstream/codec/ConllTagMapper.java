package org.lexstream.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.lexstream.io.SymbolTable;
import org.lexstream.text.Upos;

/** Maps the part-of-speech tags of token lines to UPOS, with a cache by tag pair. Not thread-safe. */
final class ConllTagMapper {
    private static final int MAX_UNKNOWN_TAGS = 50;

    private final Map<String, Upos> customTags;
    private final SymbolTable tagPairs = new SymbolTable();
    private final List<Upos> uposByPairId = new ArrayList<>();
    private final Set<String> unknownTags = new TreeSet<>();

    ConllTagMapper(Map<String, Upos> customTags) {
        this.customTags = customTags;
    }

    /** Uses the coarse tag or, as CoNLL-X requires, the fine tag. Returns X if neither is known. */
    Upos mapTags(ConllLine line) {
        int pairId = tagPairs.intern(line.getBytes(), line.getStart(ConllLine.UPOS), line.getEnd(ConllLine.XPOS));
        if (pairId == uposByPairId.size()) {
            uposByPairId.add(resolveUpos(line));
        }
        return uposByPairId.get(pairId);
    }

    private Upos resolveUpos(ConllLine line) {
        String coarseTag = line.getText(ConllLine.UPOS);
        String fineTag = line.getText(ConllLine.XPOS);
        Upos upos = customTags.getOrDefault(fineTag, customTags.get(coarseTag));
        if (upos == null) {
            upos = Upos.of(coarseTag);
        }
        if (upos == null && (!line.hasValue(ConllLine.UPOS) || fineTag.startsWith(coarseTag))) {
            upos = Upos.of(fineTag);
        }
        if (upos != null) {
            return upos;
        }
        if (unknownTags.size() < MAX_UNKNOWN_TAGS) {
            unknownTags.add(coarseTag);
        }
        return Upos.X;
    }

    /** Returns up to {@value #MAX_UNKNOWN_TAGS} of the coarse tags that were mapped to X. */
    Set<String> getUnknownTags() {
        return unknownTags;
    }
}
