package org.lexstream.concordance.index;

import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.io.Hashes;

/** The 64-bit keys under which the index lists a token. A content word is listed under its word id. */
public final class IndexKeys {
    /** Follows the codes of the word classes. */
    private static final int FUNCTION_WORD_CODE = 5;

    private IndexKeys() {}

    /** Returns the key of the tokens, other than content words, whose normalized form or lemma is {@code text}. */
    public static long ofFunctionWord(String text) {
        return ofFunctionWord(Hashes.of(text));
    }

    static long ofFunctionWord(long textHash) {
        return Hashes.mix(textHash, FUNCTION_WORD_CODE);
    }

    /** Returns the key of the token's word id or, for any other token, of its normalized form. */
    static long ofToken(SentenceAnalyzer tokens, int token) {
        return tokens.isContent(token) ? tokens.getWordId(token) : ofFunctionWord(tokens.getFormHash(token));
    }
}
