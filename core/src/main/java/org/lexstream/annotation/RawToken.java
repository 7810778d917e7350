package org.lexstream.annotation;

import org.jspecify.annotations.Nullable;
import org.lexstream.io.TextNormalizer;

/**
 * A token before tagging. Its properties are computed once, since {@link Tokenizer} returns the same instance for most
 * occurrences. Thread-safe.
 */
final class RawToken {
    private final String form;
    private final String normalizedForm;
    private final boolean spaceAfter;
    private final boolean isCapitalized;
    private final boolean isWord;
    private final boolean isTerminalPunctuation;
    private final boolean mayEndSentence;

    /** Set without a lock: every thread would store an equivalent entry, and its fields are final. */
    private TagDictionary.@Nullable Entry entry;

    RawToken(String form, boolean spaceAfter) {
        this.form = form;
        this.spaceAfter = spaceAfter;
        normalizedForm = TextNormalizer.toAsciiPunctuation(form);
        isCapitalized = Character.isUpperCase(form.charAt(0));
        isWord = Character.isLetter(form.codePointAt(0));
        isTerminalPunctuation = ".!?…".indexOf(form.charAt(0)) >= 0;
        mayEndSentence = isTerminalPunctuation || form.endsWith(".");
    }

    String getForm() {
        return form;
    }

    /** Returns the form with ASCII apostrophes and hyphens. */
    String getNormalizedForm() {
        return normalizedForm;
    }

    boolean hasSpaceAfter() {
        return spaceAfter;
    }

    boolean isCapitalized() {
        return isCapitalized;
    }

    boolean isWord() {
        return isWord;
    }

    boolean isTerminalPunctuation() {
        return isTerminalPunctuation;
    }

    /** Returns whether this is terminal punctuation or an abbreviation. */
    boolean mayEndSentence() {
        return mayEndSentence;
    }

    /** Returns the entry of the normalized form. Every call must pass the same {@code dictionary}. */
    TagDictionary.Entry getEntry(TagDictionary dictionary) {
        TagDictionary.Entry result = entry;
        if (result == null) {
            result = dictionary.getEntry(normalizedForm);
            entry = result;
        }
        return result;
    }
}
