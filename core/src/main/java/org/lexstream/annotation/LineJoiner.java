package org.lexstream.annotation;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.lexstream.io.TextNormalizer;

/** Rejoins the words that are hyphenated at the end of a line. Thread-safe. */
final class LineJoiner {
    private static final char SOFT_HYPHEN = '\u00ad';

    /** The groups are the hyphen and the rest of the word. */
    private static final Pattern BROKEN_WORD =
            Pattern.compile("([-\\u00ad\\u2010])\\h*+\\R\\h*+(?=(\\p{L}[\\p{L}\\p{M}]*+))");

    private final Predicate<String> isKnownWord;
    private final Set<String> stopWords;

    LineJoiner(Predicate<String> isKnownWord, Set<String> stopWords) {
        this.isKnownWord = isKnownWord;
        this.stopWords = stopWords;
    }

    /** A soft hyphen always joins. A hard one is removed if the whole word is known, and otherwise joins a compound. */
    String joinBrokenWords(String text) {
        if (!hasHyphenBeforeSpace(text)) {
            return text;
        }
        return BROKEN_WORD.matcher(text).replaceAll(match -> {
            int wordStart = match.start();
            while (wordStart > 0 && Character.isLetter(text.charAt(wordStart - 1))) {
                wordStart--;
            }
            String rest = match.group(2);
            if (wordStart == match.start()) {
                return "$0";
            } else if (text.charAt(match.start()) == SOFT_HYPHEN
                    || isKnownWord.test(TextNormalizer.normalize(text.substring(wordStart, match.start()) + rest))) {
                return "";
            }
            // The hyphen of "short- and long-term" is suspended.
            return stopWords.contains(rest) ? "$1 " : "$1";
        });
    }

    /** Avoids the regular expression for most texts. */
    private static boolean hasHyphenBeforeSpace(String text) {
        for (int i = 2; i < text.length(); i++) {
            if (text.charAt(i) <= ' ') {
                char previous = text.charAt(i - 1);
                if ((previous == '-' || previous == SOFT_HYPHEN || previous == '\u2010')
                        && Character.isLetter(text.charAt(i - 2))) {
                    return true;
                }
            }
        }
        return false;
    }
}
