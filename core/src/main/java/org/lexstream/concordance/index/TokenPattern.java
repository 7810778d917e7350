package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import org.lexstream.io.InputLimits;
import org.lexstream.text.Word;

/**
 * What a query looks for: one of several sequences of adjacent tokens, where each token has one of several
 * {@link IndexKeys}.
 *
 * @param id seeds the order of samples; the word id for a single word
 */
public record TokenPattern(long id, List<List<LongSet>> sequences) {
    /** The maximum length of a sequence. */
    public static final int MAX_TOKENS = 16;

    public TokenPattern {
        for (List<LongSet> sequence : sequences) {
            InputLimits.checkSize("the phrase", sequence.size(), MAX_TOKENS, "tokens");
        }
    }

    /** Returns the pattern of a word that is one token. */
    public static TokenPattern ofWord(Word word) {
        return ofKey(word.computeId());
    }

    static TokenPattern ofKey(long key) {
        return new TokenPattern(key, List.of(List.of(LongSet.of(key))));
    }
}
