package org.lexstream.aliases;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Recognizes acronyms, and aligns their letters with the words of a phrase. */
public final class Acronyms {
    /** The cost of an alignment that does not exist. */
    static final int NO_ALIGNMENT = 100;

    private static final int MAX_LETTERS = 8;
    private static final int SKIPPED_WORD_COST = 2;
    private static final int PREFIX_LETTER_COST = 1;
    private static final int INNER_LETTER_COST = 2;

    /**
     * One word of a candidate long form.
     *
     * @param letters in lower case, without accents and punctuation
     * @param isOptional whether an acronym usually skips it, like a function word
     * @param isAcronym whether it may supply all its letters, like "U.S." in USCIS
     */
    record PhraseWord(String letters, boolean isOptional, boolean isAcronym) {}

    private Acronyms() {}

    /** Returns whether {@code form} is written like FBI, U.N., DoJ, AT&amp;T or IEDs. */
    static boolean isAcronym(String form) {
        int upperCount = 0;
        int lowerCount = 0;
        for (int i = 0; i < form.length(); i++) {
            char c = form.charAt(i);
            if (Character.isUpperCase(c)) {
                upperCount++;
            } else if (Character.isLowerCase(c) && i > 0) {
                lowerCount++;
            } else if ((c != '.' && c != '&') || i == 0) {
                return false;
            }
        }
        return upperCount >= 2 && upperCount + lowerCount <= MAX_LETTERS && upperCount > lowerCount;
    }

    /** Returns the key that the spellings of an acronym share: its letters in upper case, and a plural "s". */
    static String toSubject(String form) {
        String letters = form.replace(".", "");
        return isPlural(letters)
                ? letters.substring(0, letters.length() - 1).toUpperCase(Locale.ROOT) + 's'
                : letters.toUpperCase(Locale.ROOT);
    }

    /** Returns the letters of {@code subject} that a long form must supply. */
    static String toInitials(String subject) {
        return foldLetters(isPlural(subject) ? subject.substring(0, subject.length() - 1) : subject);
    }

    private static boolean isPlural(String letters) {
        return letters.endsWith("s");
    }

    /** Returns the letters and digits of {@code text} in lower case, without accents. */
    public static String foldLetters(String text) {
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFD);
        StringBuilder letters = new StringBuilder(decomposed.length());
        for (int i = 0; i < decomposed.length(); i++) {
            if (Character.isLetterOrDigit(decomposed.charAt(i))) {
                letters.append(Character.toLowerCase(decomposed.charAt(i)));
            }
        }
        return letters.toString();
    }

    /**
     * Returns the cost of the best alignment of {@code initials} with {@code words}, of which the first must supply the
     * first letter. It is 0 if each letter is the initial of a word and only optional words are skipped.
     */
    static int computeAlignmentCost(String initials, List<PhraseWord> words) {
        // costs[n] is the lowest cost at which the words so far supply the first n letters.
        int[] costs = new int[initials.length() + 1];
        Arrays.fill(costs, 1, costs.length, NO_ALIGNMENT);
        for (PhraseWord word : words) {
            int[] nextCosts = new int[costs.length];
            nextCosts[0] = NO_ALIGNMENT;
            for (int count = 1; count < costs.length; count++) {
                nextCosts[count] = costs[count] + (word.isOptional() ? 0 : SKIPPED_WORD_COST);
            }
            for (int count = 0; count < initials.length(); count++) {
                if (costs[count] < NO_ALIGNMENT && word.letters().startsWith(initials.substring(count, count + 1))) {
                    consumeLetters(initials, count, costs[count], word, nextCosts);
                }
            }
            costs = nextCosts;
        }
        return Math.min(NO_ALIGNMENT, costs[initials.length()]);
    }

    /** Lowers {@code costs} for each number of letters from {@code start} on that {@code word} can supply. */
    private static void consumeLetters(String initials, int start, int startCost, PhraseWord word, int[] costs) {
        int cost = startCost;
        int position = 0;
        for (int end = start + 1; ; end++) {
            costs[end] = Math.min(costs[end], cost);
            int next = end < initials.length() ? word.letters().indexOf(initials.charAt(end), position + 1) : -1;
            if (next < 0) {
                return;
            }
            if (next > position + 1) {
                cost += INNER_LETTER_COST;
            } else if (!word.isAcronym()) {
                cost += PREFIX_LETTER_COST;
            }
            position = next;
        }
    }
}
