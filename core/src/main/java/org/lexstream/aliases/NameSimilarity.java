package org.lexstream.aliases;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tests on the letters of two lower-case names, which suggest that they are one name. */
public final class NameSimilarity {
    private static final int MIN_CLIPPED_LENGTH = 3;

    /** Letters that transliterations write in several ways, or omit. */
    private static final Pattern UNSTABLE_LETTERS = Pattern.compile("(?<=.)[aeiouyh]");

    private static final Pattern REPEATED_LETTER = Pattern.compile("(.)\\1+");

    private NameSimilarity() {}

    /** Returns whether the names have the same consonants, as "Gaddafi" and "Qadhafi" or "Kiev" and "Kyiv" do. */
    public static boolean haveSameConsonants(String name, String other) {
        return computeConsonantKey(name).equals(computeConsonantKey(other));
    }

    /** Returns whether {@code shorter} is {@code longer} cut inside its first word, as "Fed" and "Calif." are. */
    public static boolean isClipping(String shorter, String longer) {
        String stem = shorter.replace(".", "");
        return stem.length() >= MIN_CLIPPED_LENGTH
                && longer.length() > stem.length() + 2
                && longer.startsWith(stem)
                && Character.isLetter(longer.charAt(stem.length()));
    }

    /** Returns whether {@code longer} has each word of {@code shorter}. */
    public static boolean includesWords(String longer, String shorter) {
        return List.of(longer.split(" ", -1)).containsAll(List.of(shorter.split(" ", -1)));
    }

    /** Returns whether at most one substitution, insertion or deletion turns {@code text} into {@code other}. */
    static boolean areWithinOneEdit(String text, String other) {
        int prefixLength = Arrays.mismatch(text.toCharArray(), other.toCharArray());
        int suffixLength = Math.max(text.length(), other.length()) - prefixLength - 1;
        return prefixLength < 0
                || (Math.abs(text.length() - other.length()) <= 1
                        && text.regionMatches(
                                text.length() - suffixLength, other, other.length() - suffixLength, suffixLength));
    }

    /** Returns the number of positions at which two texts of one length differ; otherwise the largest int. */
    static int countSubstitutions(String text, String other) {
        if (text.length() != other.length()) {
            return Integer.MAX_VALUE;
        }
        return (int) IntStream.range(0, text.length())
                .filter(index -> text.charAt(index) != other.charAt(index))
                .count();
    }

    private static String computeConsonantKey(String name) {
        String letters = Acronyms.foldLetters(name)
                .replace("ph", "f")
                .replaceAll("[cgq]", "k")
                .replace('z', 's')
                .replace('w', 'v')
                .replaceFirst("^[aeiou]", "a");
        return REPEATED_LETTER
                .matcher(UNSTABLE_LETTERS.matcher(letters).replaceAll(""))
                .replaceAll("$1");
    }
}
