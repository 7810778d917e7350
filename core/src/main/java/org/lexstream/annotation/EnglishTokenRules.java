package org.lexstream.annotation;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits English clitics and hyphenated words as the English Web Treebank does, and expands contractions. */
final class EnglishTokenRules {
    static final String POSSESSIVE = "'s";

    /** A hyphen after one of these does not separate tokens. */
    private static final Set<String> BOUND_PREFIXES =
            WordLists.parseWords("anti bi co counter cyber de e eco ex extra inter intra "
                    + "macro mega micro mid mini mis multi neo non over pan post pre pro pseudo quasi re semi sub super trans "
                    + "tri ultra un vice x");

    /** After one of these, "'s" means "is". */
    private static final Set<String> SUBJECT_PRONOUNS =
            WordLists.parseWords("it he she that there here what who where how this");

    private static final Pattern CLITIC = Pattern.compile("(?i)(?:(?<=.)(?:n't|'s|'re|'ve|'ll|'d|'m)|(?<=^can)not"
            + "|(?<=^(?:gon|wan))na|(?<=^(?:do|does|did|ca|is|was|have|has|could|would))nt)$");
    private static final Map<String, String> CONTRACTIONS =
            parseMap("n't/not nt/not 're/are 've/have 'll/will 'd/would 'm/am na/to");

    /** The full forms of the tokens that remain when a contraction is split off, as "wo" from "won't". */
    private static final Map<String, String> CONTRACTION_HOSTS =
            parseMap("ca/can wo/will sha/shall ai/is gon/going wan/want");

    private static final Map<String, String> MONTHS = parseMap("Jan/January Feb/February Apr/April Aug/August "
            + "Sep/September Sept/September Oct/October Nov/November Dec/December");

    private static final int MAX_CONTRACTION_LENGTH = 3;

    /** A hyphen between digits separates tokens only in a run up to this length, such as a score. */
    private static final int MAX_NUMBER_RANGE_LENGTH = 7;

    private EnglishTokenRules() {}

    private static Map<String, String> parseMap(String text) {
        return WordLists.parsePairs(text).stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** See {@link Morphology#findFirstTokenLength}. */
    static int findFirstTokenLength(String run) {
        int hyphenIndex = run.indexOf('-');
        if (hyphenIndex == 0) {
            return 1;
        }
        while (hyphenIndex > 0 && isWordInternalHyphen(run, hyphenIndex)) {
            hyphenIndex = run.indexOf('-', hyphenIndex + 1);
        }
        String word = hyphenIndex < 0 ? run : run.substring(0, hyphenIndex);
        // This test only avoids running the regular expression on most words.
        if (word.indexOf('\'') > 0 || word.endsWith("nt") || word.endsWith("nna") || word.endsWith("nnot")) {
            Matcher clitic = CLITIC.matcher(word);
            if (clitic.find()) {
                return clitic.start();
            }
        }
        // CLITIC requires a host before the apostrophe, so a dummy host is prepended.
        boolean startsWithQuote =
                word.charAt(0) == '\'' && !CLITIC.matcher("I" + word).find();
        return startsWithQuote ? 1 : word.length();
    }

    /** Matches the hyphens in "anti-war", "555-0100" and "F-16". */
    private static boolean isWordInternalHyphen(String run, int hyphenIndex) {
        if (BOUND_PREFIXES.contains(run.substring(0, hyphenIndex).toLowerCase(Locale.ROOT))) {
            return true;
        }
        if (!Character.isDigit(run.charAt(hyphenIndex + 1))) {
            return false;
        }
        boolean isLongNumber = run.length() > MAX_NUMBER_RANGE_LENGTH && Character.isDigit(run.charAt(0));
        return isLongNumber || Character.isUpperCase(run.charAt(hyphenIndex - 1));
    }

    /** See {@link Morphology#expandContraction}. */
    static String expandContraction(String previous, String word, String next) {
        if (word.length() > MAX_CONTRACTION_LENGTH) {
            return word.endsWith(".") ? MONTHS.getOrDefault(word.substring(0, word.length() - 1), word) : word;
        }

        if ((word.equalsIgnoreCase("am") || word.equalsIgnoreCase("pm")) && previous.matches("[\\d:.]*\\d")) {
            return Character.toLowerCase(word.charAt(0)) + ".m.";
        }
        String lowerCase = word.toLowerCase(Locale.ROOT);
        if (lowerCase.equals(POSSESSIVE)) {
            String host = previous.toLowerCase(Locale.ROOT);
            if (host.equals("let")) {
                return "us";
            }
            return SUBJECT_PRONOUNS.contains(host) ? "is" : POSSESSIVE;
        }
        if (next.length() <= MAX_CONTRACTION_LENGTH && CONTRACTIONS.containsKey(next.toLowerCase(Locale.ROOT))) {
            return CONTRACTION_HOSTS.getOrDefault(lowerCase, word);
        }
        // Without an apostrophe only the lower-case form is a contraction: "NT" and "Na" are not.
        return CONTRACTIONS.getOrDefault(word.contains("'") ? lowerCase : word, word);
    }
}
