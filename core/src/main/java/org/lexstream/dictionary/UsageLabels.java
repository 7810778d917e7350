package org.lexstream.dictionary;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The usage labels that mark a sense as offensive or rare. They are not in the language profile, because a dictionary's
 * labels need not be in the language of its headwords. The lists are model-labelled.
 */
public final class UsageLabels {
    private static final Set<String> OFFENSIVE_TAGS =
            Set.of("offensive", "derogatory", "pejorative", "slur", "vulgar", "obscene", "injurieux", "péjoratif");
    private static final Set<String> RARE_TAGS =
            Set.of("rare", "obsolete", "archaic", "dated", "dialectal", "uncommon", "nonstandard", "vieilli", "désuet");

    /** Lower-case substrings of glosses. */
    private static final List<String> OFFENSIVE_PHRASES = List.of(
            "offensive term",
            "offensive name",
            "offensive slang",
            "(offensive",
            "ethnic slur",
            "derogatory term",
            "derogatory name",
            "derogatory reference",
            "derogatory word",
            "(derogatory",
            "disparaging term",
            "pejorative term",
            "(pejorative",
            "obscene term",
            "obscene word",
            "vulgar slang",
            "(vulgar",
            "term of abuse",
            "terms of abuse",
            "insulting term",
            "considered offensive",
            "used disparagingly",
            "used pejoratively",
            "(injurieux",
            "(péjoratif",
            "(vulgaire");

    private UsageLabels() {}

    static boolean isOffensive(String tag) {
        return OFFENSIVE_TAGS.contains(tag);
    }

    static boolean isRare(String tag) {
        return RARE_TAGS.contains(tag);
    }

    /** Returns whether the text of {@code gloss} labels its headword as offensive. */
    public static boolean containsOffensivePhrase(String gloss) {
        String lowerCase = gloss.toLowerCase(Locale.ROOT);
        return OFFENSIVE_PHRASES.stream().anyMatch(lowerCase::contains);
    }
}
