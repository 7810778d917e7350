package org.lexstream.curation;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;

/** Compiles users' regular expressions. RE2 matches in linear time, and the limits here bound the size of its program. */
final class LemmaPatterns {
    private static final int MAX_PATTERN_CHARS = 300;
    private static final int MAX_REPETITIONS = 1_000;
    private static final Pattern COUNTED_REPETITION = Pattern.compile("\\{(?:\\d+,)?(\\d+),?\\}");
    /** A pattern that matches all of these unrelated words is assumed to match every word. */
    private static final List<String> PROBE_WORDS = List.of("a", "zebra", "thing");

    private LemmaPatterns() {}

    /**
     * Compiles a case-insensitive pattern.
     *
     * @throws BadInputException if {@code regex} is malformed, exceeds a limit, or matches every word or the empty string
     */
    static Pattern compile(String regex) {
        InputLimits.checkSize("the pattern", regex.length(), MAX_PATTERN_CHARS, "characters");
        InputLimits.checkSize(
                "the pattern", multiplyRepetitions(regex), MAX_REPETITIONS, "repetitions when its {n} are multiplied");
        Pattern pattern;
        try {
            pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new BadInputException(
                    "the pattern '%s' is not a regular expression in RE2 syntax: %s"
                            .formatted(regex, e.getDescription()),
                    e);
        }
        if (pattern.matches("") || PROBE_WORDS.stream().allMatch(pattern::matches)) {
            throw new BadInputException(
                    "the pattern '" + regex + "' is too broad: it matches every word or the empty string");
        }
        return pattern;
    }

    /** Returns the product of all repetition counts, which bounds their expansion. It saturates instead of overflowing. */
    private static long multiplyRepetitions(String regex) {
        double product = 1;
        Matcher matcher = COUNTED_REPETITION.matcher(regex);
        while (matcher.find()) {
            product *= Math.max(1, Double.parseDouble(matcher.group(1)));
        }
        return (long) product;
    }
}
