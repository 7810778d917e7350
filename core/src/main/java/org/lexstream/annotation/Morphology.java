package org.lexstream.annotation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.text.Upos;

/**
 * The language-specific code of {@link OpenNlpAnnotator}: clitics, dictionary look-up and lemmatization. Arguments have
 * passed through {@link org.lexstream.io.TextNormalizer#toAsciiPunctuation}. Implementations are thread-safe.
 */
interface Morphology {
    /** Returns the length, at least 1, of the first token in a run of letters, digits, apostrophes and hyphens. */
    int findFirstTokenLength(String run);

    /**
     * Returns {@code word} as the model and the dictionary spell it, such as "not" for "n't".
     *
     * @param previous the preceding token; empty at the start of a sentence
     * @param next the following token; empty at the end of a sentence
     */
    default String expandContraction(String previous, String word, String next) {
        return word;
    }

    /** Returns the only model tag that {@code word} can have, or null if the tagger decides. */
    default @Nullable String findForcedTag(String word) {
        return null;
    }

    /** Returns whether a word that has no analysis is probably a name or a new word. */
    default boolean hasDictionary() {
        return true;
    }

    /** Returns whether common nouns are capitalized, so that a capital does not indicate a name. */
    default boolean capitalizesNouns() {
        return false;
    }

    /** Returns the dictionary's analyses of the lower-case {@code word}, at most one for each tag. */
    List<MorphologicalAnalysis> analyzeWord(String word);

    /** Returns the lemma of a token tagged PROPN, with its case preserved. */
    default String lemmatizeProperNoun(String name) {
        return name;
    }

    /** Returns the lemma of a lower-case {@code word} that has no dictionary analysis with the tag {@code upos}. */
    String guessLemma(String word, Upos upos);
}
