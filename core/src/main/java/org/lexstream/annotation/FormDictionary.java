package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.List;
import morfologik.stemming.Dictionary;
import morfologik.stemming.DictionaryLookup;
import morfologik.stemming.WordData;

/** A LanguageTool dictionary of inflected forms, in Morfologik's format. Thread-safe. */
final class FormDictionary {
    record DictionaryEntry(String lemma, String tag) {}

    private final DictionaryLookup lookup;

    FormDictionary(String resource) {
        lookup = new DictionaryLookup(ModelLoader.load(resource, Dictionary::read));
    }

    /** Returns the entries of the case-sensitive {@code form}. */
    synchronized List<DictionaryEntry> findEntries(String form) {
        List<DictionaryEntry> entries = new ArrayList<>();
        for (WordData data : lookup.lookup(form)) {
            entries.add(
                    new DictionaryEntry(data.getStem().toString(), data.getTag().toString()));
        }
        return entries;
    }
}
