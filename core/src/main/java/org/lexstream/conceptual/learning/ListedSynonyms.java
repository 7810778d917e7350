package org.lexstream.conceptual.learning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;

/** The symmetric relation of the synonyms that users' definitions list. One thread writes while any number read. */
final class ListedSynonyms {
    private record Listing(Word word, List<Word> synonyms) {}

    private final Map<String, Listing> listingsBySenseId = new HashMap<>();
    /** A synonym occurs once for each listing of the pair. The lists are not modified after they are stored. */
    private final Map<Word, List<Word>> synonymsByWord = new ConcurrentHashMap<>();

    /**
     * Replaces senses by id, and deletes those that map to null. A rare or offensive sense lists nothing.
     *
     * @return the words whose set of synonyms changed
     */
    List<Word> applyChanges(Map<String, @Nullable DictionarySense> changes) {
        Map<Word, List<Word>> updated = new HashMap<>();
        changes.forEach((id, sense) -> {
            Listing next = sense == null || sense.synonyms().isEmpty() || sense.isRare() || sense.isOffensive()
                    ? null
                    : new Listing(
                            sense.word(),
                            sense.synonyms().stream()
                                    .map(lemma -> new Word(lemma, sense.word().pos()))
                                    .toList());
            Listing previous = next == null ? listingsBySenseId.remove(id) : listingsBySenseId.put(id, next);
            updatePairs(previous, updated, List::remove);
            updatePairs(next, updated, List::add);
        });
        List<Word> changedWords = new ArrayList<>();
        updated.forEach((word, synonyms) -> {
            if (!Set.copyOf(synonyms).equals(Set.copyOf(findSynonyms(word)))) {
                changedWords.add(word);
            }
            synonymsByWord.compute(word, (_, _) -> synonyms.isEmpty() ? null : synonyms);
        });
        return changedWords;
    }

    /** Returns the synonyms of {@code word} in unspecified order, possibly with duplicates. */
    List<Word> findSynonyms(Word word) {
        return Collections.unmodifiableList(synonymsByWord.getOrDefault(word, List.of()));
    }

    /** Applies {@code operation} to both directions of each pair of {@code listing}, on the copies in {@code updated}. */
    private void updatePairs(
            @Nullable Listing listing, Map<Word, List<Word>> updated, BiConsumer<List<Word>, Word> operation) {
        if (listing == null) {
            return;
        }
        for (Word synonym : listing.synonyms()) {
            operation.accept(
                    updated.computeIfAbsent(listing.word(), word -> new ArrayList<>(findSynonyms(word))), synonym);
            operation.accept(
                    updated.computeIfAbsent(synonym, word -> new ArrayList<>(findSynonyms(word))), listing.word());
        }
    }
}
