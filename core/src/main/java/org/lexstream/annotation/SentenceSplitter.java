package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.lexstream.language.LanguageProfile.AnnotationRules;

/** Splits the tokens of a paragraph into sentences. Thread-safe. */
final class SentenceSplitter {
    /** Longer token sequences without a boundary, such as tables and lists of names, are split at this length. */
    static final int MAX_SENTENCE_TOKENS = 250;

    private final AnnotationRules rules;
    private final Predicate<RawToken> isFunctionWord;

    SentenceSplitter(AnnotationRules rules, Predicate<RawToken> isFunctionWord) {
        this.rules = rules;
        this.isFunctionWord = isFunctionWord;
    }

    /** Returns consecutive views of {@code tokens}. Closing punctuation stays with the sentence that it follows. */
    List<List<RawToken>> split(List<RawToken> tokens) {
        List<List<RawToken>> sentences = new ArrayList<>();
        int start = 0;
        while (start < tokens.size()) {
            int end = findSentenceEnd(tokens, start);
            sentences.add(tokens.subList(start, end));
            start = end;
        }
        return sentences;
    }

    /** Returns the exclusive end index of the sentence that begins at {@code start}. */
    private int findSentenceEnd(List<RawToken> tokens, int start) {
        int maxEnd = Math.min(tokens.size(), start + MAX_SENTENCE_TOKENS);
        for (int index = start; index < maxEnd; index++) {
            if (!tokens.get(index).mayEndSentence()) {
                continue;
            }
            int end = index + 1;
            while (end < maxEnd && isClosingPunctuation(tokens, end)) {
                end++;
            }
            if (end < maxEnd && isSentenceBoundary(tokens.get(index), tokens.get(end))) {
                return end;
            }
        }
        return maxEnd;
    }

    /** Returns whether the token at {@code index} is a closing quotation mark or bracket. */
    private static boolean isClosingPunctuation(List<RawToken> tokens, int index) {
        char initial = tokens.get(index).getForm().charAt(0);
        boolean isAttached = !tokens.get(index - 1).hasSpaceAfter();
        // German opens a quotation with the guillemet that closes one in French.
        boolean isOpening = !isAttached
                && !tokens.get(index).hasSpaceAfter()
                && index + 1 < tokens.size()
                && tokens.get(index + 1).isWord();
        return initial == '»' ? !isOpening : isAttached && "\"'”’)]“‘«".indexOf(initial) >= 0;
    }

    /** Returns whether a sentence ends with {@code token}; it {@link RawToken#mayEndSentence}, and {@code next} follows any closing punctuation. */
    private boolean isSentenceBoundary(RawToken token, RawToken next) {
        String form = token.getForm();
        if (token.isTerminalPunctuation()) {
            char nextInitial = next.getForm().charAt(0);
            boolean isPlainPeriod = form.equals(".") && token.hasSpaceAfter();
            boolean continuesInLowerCase = Character.isLowerCase(nextInitial) && !isPlainPeriod;
            return !continuesInLowerCase && !next.isTerminalPunctuation() && ",;:".indexOf(nextInitial) < 0;
        }
        // After an abbreviation, "in the U.S. The" has a boundary and "the U.S. Senate" has none.
        return next.isCapitalized()
                && !rules.isTitle(form.substring(0, form.length() - 1))
                && isFunctionWord.test(next);
    }
}
