package org.lexstream.lexicon.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Completes a prefix to the lemmas of entries. Thread-safe. */
public final class SuggestionFinder {

    private final LexiconView view;

    public SuggestionFinder(LexiconView view) {
        this.view = view;
    }

    /** Returns up to {@code limit} entries: those with {@code prefix} as their lemma, those with it as a form, and then those that start with it, by frequency. */
    public List<Suggestion> findByPrefix(String prefix, @Nullable WordClass pos, int limit) {
        String normalizedPrefix = Word.normalize(prefix);
        ReadOnlyTable<Word, byte[]> encodedEntries = view.getReplica().getTable(Tables.ENTRIES.withRawValues());
        List<Suggestion> matches = new ArrayList<>();
        for (WordClass wordClass : pos == null ? WordClass.ALL : List.of(pos)) {
            encodedEntries.forEachStartingWith(
                    new Word(normalizedPrefix, wordClass),
                    (word, entry) -> matches.add(EntryHeader.decode(entry).toSuggestion(word)));
        }
        Set<Word> exactWords = new HashSet<>(view.findWordsByForm(normalizedPrefix));
        for (Word word : exactWords) {
            if (pos == null || word.pos() == pos) {
                encodedEntries
                        .find(word)
                        .ifPresent(
                                entry -> matches.add(EntryHeader.decode(entry).toSuggestion(word)));
            }
        }
        return matches.stream()
                .distinct()
                .sorted(Comparator.comparing((Suggestion match) -> match.lemma().equals(normalizedPrefix))
                        .thenComparing(match -> exactWords.contains(match.toWord()))
                        .thenComparingLong(Suggestion::frequency)
                        .reversed())
                .limit(limit)
                .toList();
    }
}
