package org.lexstream.lexicon.query;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.conceptual.antonymy.DictionaryNeighbors;
import org.lexstream.serde.Keys;

/**
 * The result of {@code neighbors} and {@code /api/entries}. The component names are JSON field names.
 *
 * @param entries the lists from the corpus: the word as typed first, and then its other readings
 * @param reason why {@code entries} is empty; null if it is not
 * @param suggestions the entries that are spelled like a word that has none
 * @param dictionary lists from the dictionary alone, while the corpus has too little text for the word
 * @param display the commonest casing of each listed word by {@code lemma|POS}, if it differs from the lemma
 * @param aliases the other names and spellings of the word, which need not have an entry
 */
public record WordAnswer(
        List<Entry> entries,
        @Nullable String reason,
        List<Suggestion> suggestions,
        List<DictionaryNeighbors.DictionaryList> dictionary,
        Map<String, String> display,
        List<AliasGroup> aliases) {

    /** Returns {@code lemma} in its commonest casing. */
    public String getDisplayForm(String lemma, Pos pos) {
        return display.getOrDefault(Keys.entry(lemma, pos), lemma);
    }
}
