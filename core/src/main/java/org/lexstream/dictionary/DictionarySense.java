package org.lexstream.dictionary;

import java.util.List;
import org.lexstream.text.Word;

/**
 * One sense from a user's dictionary. The constructor normalizes and deduplicates the lists.
 *
 * @param number the 1-based frequency rank among the senses of {@code word}
 * @param links related words of any class
 * @param tags usage labels
 */
public record DictionarySense(
        Word word,
        int number,
        String gloss,
        List<String> synonyms,
        List<String> antonyms,
        List<String> links,
        List<String> tags) {
    public DictionarySense {
        number = Math.max(1, number);
        synonyms = normalizeAll(synonyms);
        antonyms = normalizeAll(antonyms);
        links = normalizeAll(links);
        tags = normalizeAll(tags);
    }

    /** Creates sense number 1 with only a gloss. */
    public static DictionarySense of(Word word, String gloss) {
        return new DictionarySense(word, 1, gloss, List.of(), List.of(), List.of(), List.of());
    }

    /** Returns whether the usage label {@code tag} excludes a word from search synonyms. */
    public static boolean isRestriction(String tag) {
        return UsageLabels.isOffensive(tag) || UsageLabels.isRare(tag);
    }

    public boolean isOffensive() {
        return tags.stream().anyMatch(UsageLabels::isOffensive) || UsageLabels.containsOffensivePhrase(gloss);
    }

    public boolean isRare() {
        return tags.stream().anyMatch(UsageLabels::isRare);
    }

    private static List<String> normalizeAll(List<String> words) {
        return List.copyOf(words.stream()
                .map(Word::normalize)
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList());
    }
}
