package org.lexstream.lexicon.query;

import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * An entry that the user may mean.
 *
 * @param display the lemma in its commonest casing
 */
public record Suggestion(String lemma, WordClass pos, long frequency, String display) {
    Word toWord() {
        return new Word(lemma, pos);
    }
}
