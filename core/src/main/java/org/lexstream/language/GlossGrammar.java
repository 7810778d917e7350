package org.lexstream.language;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.text.WordClass;

/**
 * The negations, stop words, inflectional suffixes and antonym affixes used to parse dictionary definitions, from
 * {@code gloss-grammar.properties}. Immutable.
 */
public final class GlossGrammar {
    /** The minimum length of a generated lemma, and of the stem that two opposed lemmas share. */
    private static final int MIN_STEM_LENGTH = 3;

    /** Stands for any next token in {@link #requiredNextTokens}. */
    private static final String ANY_TOKEN = "";

    /** A list item {@code first/second}; {@code second} is empty if omitted. */
    private record Pair(String first, String second) {}

    private final String serializedRules;
    private final Set<String> stopWords;
    private final Set<String> negationEnds;

    /** For each negation, the tokens of which one must follow it. */
    private final Map<String, Set<String>> requiredNextTokens = new HashMap<>();

    private final Map<WordClass, List<Pair>> suffixReplacements = new EnumMap<>(WordClass.class);
    private final List<Pair> opposedPrefixes;
    private final List<Pair> opposedSuffixes;

    GlossGrammar(ProfileResources.Values values) {
        serializedRules = values.entries().toString();
        stopWords = Set.copyOf(values.getList("stop.words"));
        negationEnds = Set.copyOf(values.getList("negation.ends"));
        for (Pair negation : parsePairs(values.getList("negations"))) {
            requiredNextTokens
                    .computeIfAbsent(negation.first(), _ -> new HashSet<>())
                    .add(negation.second());
        }
        for (WordClass pos : WordClass.ALL) {
            suffixReplacements.put(pos, parsePairs(values.getList("endings." + pos)));
        }
        opposedPrefixes = parsePairs(values.getList("opposed.prefixes"));
        opposedSuffixes = parsePairs(values.getList("opposed.suffixes"));
    }

    private static List<Pair> parsePairs(List<String> items) {
        return items.stream()
                .map(item -> item.split("/", -1))
                .map(parts -> new Pair(parts[0], parts.length > 1 ? parts[1] : ""))
                .toList();
    }

    /** Returns {@code form}, then the result of each suffix rule of {@code pos} that matches. Most are not words. */
    public List<String> generateLemmaCandidates(String form, WordClass pos) {
        List<String> candidates = new ArrayList<>(3);
        candidates.add(form);
        for (Pair rule : suffixReplacements.getOrDefault(pos, List.of())) {
            int stemLength = form.length() - rule.first().length();
            if (stemLength + rule.second().length() >= MIN_STEM_LENGTH && form.endsWith(rule.first())) {
                candidates.add(form.substring(0, stemLength) + rule.second());
            }
        }
        return candidates;
    }

    /** Returns whether two lemmas differ only by opposed affixes: "able" and "unable", "careful" and "careless". */
    public boolean areOpposedByAffix(String first, String second) {
        if (first.length() < MIN_STEM_LENGTH || second.length() < MIN_STEM_LENGTH) {
            return false;
        }
        boolean haveSameEnd = first.regionMatches(
                first.length() - MIN_STEM_LENGTH, second, second.length() - MIN_STEM_LENGTH, MIN_STEM_LENGTH);
        if (haveSameEnd && (matchesPrefixRule(first, second) || matchesPrefixRule(second, first))) {
            return true;
        }
        boolean haveSameStart = first.regionMatches(0, second, 0, MIN_STEM_LENGTH);
        return haveSameStart && (matchesSuffixRule(first, second) || matchesSuffixRule(second, first));
    }

    private boolean matchesPrefixRule(String source, String target) {
        for (Pair rule : opposedPrefixes) {
            int stemLength = source.length() - rule.first().length();
            if (stemLength >= MIN_STEM_LENGTH
                    && stemLength == target.length() - rule.second().length()
                    && source.startsWith(rule.first())
                    && target.equals(
                            rule.second() + source.substring(rule.first().length()))) {
                return true;
            }
        }
        return false;
    }

    private boolean matchesSuffixRule(String source, String target) {
        for (Pair rule : opposedSuffixes) {
            int stemLength = source.length() - rule.first().length();
            if (source.endsWith(rule.first()) && target.equals(source.substring(0, stemLength) + rule.second())) {
                return true;
            }
        }
        return false;
    }

    /** Returns all rules as one string, for use in the cache key of vectors that were learned with them. */
    public String serializeRules() {
        return serializedRules;
    }

    /** Returns whether {@code token} starts a negation when followed by {@code nextToken}, which may be empty. */
    public boolean isNegation(String token, String nextToken) {
        Set<String> required = requiredNextTokens.get(token);
        return required != null && (required.contains(ANY_TOKEN) || required.contains(nextToken));
    }

    public boolean endsNegation(String token) {
        return negationEnds.contains(token);
    }

    public boolean isStopWord(String token) {
        return stopWords.contains(token);
    }
}
