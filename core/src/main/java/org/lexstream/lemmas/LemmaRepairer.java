package org.lexstream.lemmas;

import org.lexstream.language.LanguageProfile;
import org.lexstream.text.TokenType;

/**
 * Maps a stored token to the word that it is counted as. The result depends on the token alone, so that a withdrawal
 * subtracts exactly what was added. A call takes microseconds: callers cache the result by type. Thread-safe.
 */
public interface LemmaRepairer {
    /** Keeps the parser's lemmas and tags. */
    LemmaRepairer NONE = type -> type;

    /** Returns the repairer of {@code language}, which is {@link #NONE} if it has no built-in dictionary. */
    static LemmaRepairer of(LanguageProfile language) {
        return language.usesWordNet() ? CachingLemmaRepairer.getShared(language) : NONE;
    }

    /** Returns {@code type} with the lemma and the tag under which it is counted. The form never changes. */
    TokenType repairToken(TokenType type);
}
