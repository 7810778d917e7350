package org.lexstream.language;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.lexstream.io.BadInputException;

/** Maps the spelling variants of a word to one canonical string. Immutable. */
public final class SpellingRules {
    static final String FILE_NAME = "spelling-rules.txt";

    private static final String RULE_SEPARATOR = "=>";

    private static final Pattern IGNORED_CHARACTERS = Pattern.compile("[ '.-]");

    private record Rule(Pattern pattern, String replacement) {}

    private final List<Rule> rules;

    private SpellingRules(List<Rule> rules) {
        this.rules = rules;
    }

    /** Parses the content of a {@value #FILE_NAME} file. */
    static SpellingRules parse(String text) {
        return new SpellingRules(text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(SpellingRules::parseRule)
                .toList());
    }

    private static Rule parseRule(String line) {
        int separatorIndex = line.lastIndexOf(RULE_SEPARATOR);
        if (separatorIndex < 0) {
            throw new BadInputException("%s: the rule '%s' has no %s".formatted(FILE_NAME, line, RULE_SEPARATOR));
        }
        try {
            return new Rule(
                    Pattern.compile(line.substring(0, separatorIndex).strip()),
                    line.substring(separatorIndex + RULE_SEPARATOR.length()).strip());
        } catch (PatternSyntaxException e) {
            throw new BadInputException(
                    "%s: the rule '%s' has an invalid regular expression: %s"
                            .formatted(FILE_NAME, line, e.getDescription()),
                    e);
        }
    }

    /**
     * Returns a key that is equal for variants such as "e-mail" and "email", or "colour" and "color" in English. The
     * key need not be a word.
     *
     * @param lemma normalized by {@link org.lexstream.text.Word#normalize}
     */
    public String canonicalize(String lemma) {
        String decomposed = Normalizer.normalize(lemma, Normalizer.Form.NFD);
        String key = IGNORED_CHARACTERS.matcher(decomposed).replaceAll("");
        for (Rule rule : rules) {
            key = rule.pattern().matcher(key).replaceAll(rule.replacement());
        }
        return key;
    }
}
