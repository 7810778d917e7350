package org.lexstream.lexicon.ingest;

import java.util.HashMap;
import java.util.Map;
import org.lexstream.avro.Definition;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;

/**
 * Numbers the senses of each word in file order. An id is {@code idPrefix:lemma|POS|number} and does not depend on the
 * file name, so ingesting an edited or renamed file replaces its senses.
 */
final class SenseIdGenerator {
    private final String idPrefix;
    private final Map<String, Integer> senseCounts = new HashMap<>();

    SenseIdGenerator(String idPrefix) {
        this.idPrefix = idPrefix;
    }

    /** Sets the sense number of {@code definition} and returns its sense id. */
    String assignSenseId(Definition definition) {
        String entryKey = Keys.entry(Word.normalize(definition.getLemma()), definition.getPos());
        definition.setNumber(senseCounts.merge(entryKey, 1, Integer::sum));
        return idPrefix + ':' + entryKey + '|' + definition.getNumber();
    }
}
