package org.lexstream.lemmas;

import java.util.regex.Pattern;

/** The spelling changes of English stems before a suffix. */
public final class EnglishStems {
    private static final Pattern CONSONANT_DOUBLING_STEM = Pattern.compile("[^aeiou]+[aeiou][^aeiouwxy]");

    private EnglishStems() {}

    /** Returns whether {@code stem} doubles its last consonant, which excludes "hop" as the lemma of "hoped". */
    public static boolean doublesConsonant(String stem) {
        return CONSONANT_DOUBLING_STEM.matcher(stem).matches();
    }

    /** Removes "-ed" or "-ing" from {@code form}, and reverses consonant doubling, e-deletion, and "y" to "i". */
    public static String guessVerbLemma(String form) {
        String stem = form.replaceFirst("(ed|ing)$", "");
        if (stem.matches(".*([bdgmnpt])\\1")) {
            return stem.substring(0, stem.length() - 1);
        }
        if (stem.matches(".*([^aeiou][aeiou][^aeiouwxy]|[cvzu]|[^aeiourl]l)")) {
            return stem + "e";
        }
        return stem.replaceFirst("i$", "y");
    }
}
