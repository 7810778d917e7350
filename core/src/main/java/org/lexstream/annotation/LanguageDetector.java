package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.language.LanguageProfile;

/**
 * Tests whether a text is in one language, by its script and by the ratio of its lower-case words that the dictionary
 * or the model knows. A text full of jargon passes by its stop words. Feeds often declare the wrong language, so the
 * label only lowers the threshold, and decides alone only below {@link #MIN_WORDS_FOR_DETECTION} words. Thread-safe.
 */
final class LanguageDetector {
    private static final int SAMPLE_LENGTH = 2000;
    private static final int MIN_WORDS_FOR_DETECTION = 8;
    private static final double MIN_KNOWN_WORD_RATIO = 0.7;
    private static final double LABEL_DISCOUNT = 0.1;

    /** A model alone knows only the few thousand most frequent forms. */
    private static final double MIN_KNOWN_WORD_RATIO_WITHOUT_DICTIONARY = 0.5;

    private static final double MIN_STOP_WORD_RATIO = 0.25;

    /** Related languages share many stop words, but each also has short words that the other lacks. */
    private static final double MIN_KNOWN_SHORT_WORD_RATIO = 0.85;

    private static final int MAX_SHORT_WORD_LENGTH = 3;
    private static final int MIN_DISTINCT_STOP_WORDS = 2;

    private final LanguageProfile profile;
    private final Character.UnicodeScript script;
    private final double minKnownWordRatio;
    private final Tokenizer tokenizer;
    private final TagDictionary dictionary;

    LanguageDetector(
            LanguageProfile profile, Character.UnicodeScript script, Tokenizer tokenizer, TagDictionary dictionary) {
        this.profile = profile;
        this.script = script;
        this.minKnownWordRatio =
                dictionary.isComplete() ? MIN_KNOWN_WORD_RATIO : MIN_KNOWN_WORD_RATIO_WITHOUT_DICTIONARY;
        this.tokenizer = tokenizer;
        this.dictionary = dictionary;
    }

    /** Examines at most {@link #SAMPLE_LENGTH} characters from the middle of {@code text}. */
    boolean isInLanguage(String text, @Nullable String label) {
        int start = Math.max(0, (text.length() - SAMPLE_LENGTH) / 2);
        String sample = text.substring(start, Math.min(text.length(), start + SAMPLE_LENGTH));
        if (!isMostlyInScript(sample)) {
            return false;
        }
        List<String> words = new ArrayList<>();
        int knownCount = 0;
        for (RawToken token : tokenizer.tokenize(sample)) {
            if (token.isWord() && !token.isCapitalized() && token.getForm().length() > 1) {
                words.add(token.getNormalizedForm());
                knownCount += token.getEntry(dictionary).isKnown() ? 1 : 0;
            }
        }
        boolean labelMatches = label != null
                && label.regionMatches(
                        true, 0, profile.code(), 0, profile.code().length());
        if (words.size() >= MIN_WORDS_FOR_DETECTION) {
            double minRatio = minKnownWordRatio - (labelMatches ? LABEL_DISCOUNT : 0);
            return knownCount >= minRatio * words.size() || hasStopWordsOfLanguage(words);
        }
        if (label == null || label.isBlank()) {
            return 2 * knownCount >= words.size() || hasStopWordsOfLanguage(words);
        }
        return labelMatches;
    }

    private boolean hasStopWordsOfLanguage(List<String> words) {
        List<String> stopWords =
                words.stream().filter(profile.stopWords()::contains).toList();
        List<String> shortWords = words.stream()
                .filter(word -> word.length() <= MAX_SHORT_WORD_LENGTH)
                .toList();
        return stopWords.size() >= MIN_STOP_WORD_RATIO * words.size()
                && Set.copyOf(stopWords).size() >= MIN_DISTINCT_STOP_WORDS
                && shortWords.stream().filter(profile.stopWords()::contains).count()
                        >= MIN_KNOWN_SHORT_WORD_RATIO * shortWords.size();
    }

    private boolean isMostlyInScript(String text) {
        int balance = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isLetter(c)) {
                balance +=
                        (c < 0x80 ? Character.UnicodeScript.LATIN : Character.UnicodeScript.of(c)) == script ? 1 : -1;
            }
        }
        return balance >= 0;
    }
}
