package org.lexstream.lexicon.query;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;

/** Rewrites a query as it was typed or pasted into the texts that may be a lemma or a form. */
final class QueryVariants {
    private static final Pattern LEADING_PUNCTUATION = Pattern.compile("^[^\\p{L}\\p{N}]++");

    /** A final period is removed in a separate step, because it may belong to an abbreviation. */
    private static final Pattern TRAILING_PUNCTUATION =
            Pattern.compile("(?<=[\\p{L}\\p{N}\\p{M}.])[^\\p{L}\\p{N}\\p{M}.]++$");

    private static final Pattern FINAL_PERIOD = Pattern.compile("(?<=[\\p{L}\\p{N}\\p{M}])[^\\p{L}\\p{N}\\p{M}]++$");
    private static final Pattern POSSESSIVE = Pattern.compile("(?i)['\u2019]s$");
    private static final Pattern JOINER = Pattern.compile("[\\p{Pd}_]");

    /** Splits off the first word, which may be elided as in "l'État". */
    private static final Pattern FIRST_WORD = Pattern.compile(" |(?<=['\u2019])");

    private static final int MAX_SKIPPED_WORDS = 3;

    private QueryVariants() {}

    /** Returns the distinct variants of {@code text}, from the least to the most changed. The case is preserved. */
    static Set<String> generateVariants(String text, LanguageProfile language) {
        Set<String> variants = new LinkedHashSet<>();
        String remainder = LEADING_PUNCTUATION.matcher(text).replaceFirst("");
        for (int skippedCount = 0; skippedCount <= MAX_SKIPPED_WORDS; skippedCount++) {
            String variant = remainder;
            for (Pattern suffix : List.of(TRAILING_PUNCTUATION, FINAL_PERIOD, POSSESSIVE)) {
                variant = suffix.matcher(variant).replaceFirst("");
                variants.add(variant);
                variants.add(JOINER.matcher(variant).replaceAll(" "));
                variants.add(JOINER.matcher(variant).replaceAll("-").replace(' ', '-'));
            }
            String[] parts = FIRST_WORD.split(remainder, 2);
            if (parts.length < 2 || !isOmissible(Word.normalize(parts[0]), language)) {
                break;
            }
            remainder = parts[1];
        }
        variants.remove("");
        return variants;
    }

    private static boolean isOmissible(String word, LanguageProfile language) {
        return language.termRules().articles().contains(word)
                || language.termRules().getNameRole(word).isTitle();
    }
}
