package org.lexstream.synonyms;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Options for building synonym rules.
 *
 * @param maxSynonymsPerRule the maximum number of synonyms in a rule; approved synonyms may exceed it
 * @param maxRules the maximum number of rules; rules with an approved synonym may exceed it
 * @param maxUnreviewedRank unconfirmed neighbors up to this rank are included with a weight; 0 for none
 * @param stopWords the search engine's stop words; its parser rejects the whole file if a term contains one
 */
public record SynonymRuleOptions(
        int maxSynonymsPerRule, int maxRules, int maxUnreviewedRank, Collection<String> stopWords) {
    /** The defaults for an English lexicon. */
    public static final SynonymRuleOptions DEFAULT = new SynonymRuleOptions(5, 50_000, 0, StopWords.forLanguage("en"));

    private static final Map<String, SynonymRuleOptions> DEFAULTS_BY_LANGUAGE = new ConcurrentHashMap<>();

    public SynonymRuleOptions {
        stopWords = stopWords.stream()
                .map(word -> word.strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Returns the defaults, with the stop words of the search engines' stock analyzer for {@code language}. */
    public static SynonymRuleOptions forLanguage(String language) {
        return DEFAULTS_BY_LANGUAGE.computeIfAbsent(
                language,
                _ -> new SynonymRuleOptions(
                        DEFAULT.maxSynonymsPerRule,
                        DEFAULT.maxRules,
                        DEFAULT.maxUnreviewedRank,
                        StopWords.forLanguage(language)));
    }
}
