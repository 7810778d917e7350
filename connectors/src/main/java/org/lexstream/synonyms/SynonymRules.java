package org.lexstream.synonyms;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The rules of a synonym file, with statistics on excluded synonyms.
 *
 * @param rules sorted by their text, which is unique
 * @param exclusionCounts the number of excluded synonyms per reason; reasons with count 0 are absent
 */
public record SynonymRules(List<SynonymRule> rules, Map<ExclusionReason, Integer> exclusionCounts) {
    /** The reason for excluding a synonym candidate from the rules. */
    public enum ExclusionReason {
        NON_DOMINANT_FORM("the form is also frequent as another lemma or part of speech"),
        OTHER_SENSE("verbs, adverbs, or not used mainly in their shared sense"),
        NO_MATCHING_INFLECTION("no form is inflected alike"),
        NOT_SEARCHABLE("depends on a stop word or has no indexable token"),
        MAX_SYNONYMS_PER_RULE("over the limit on synonyms per word"),
        MAX_RULES("over the limit on rules");

        private final String description;

        ExclusionReason(String description) {
            this.description = description;
        }
    }

    /** Returns each rule in Solr's format. */
    public List<String> lines() {
        return rules.stream().map(SynonymRule::toSolrLine).toList();
    }

    /** Returns the rules for Elasticsearch and OpenSearch. */
    public SynonymRules withoutWeights() {
        return new SynonymRules(rules.stream().map(SynonymRule::withoutWeights).toList(), exclusionCounts);
    }

    public String toFileContent() {
        return lines().stream().map(line -> line + '\n').collect(Collectors.joining());
    }

    /** Returns a one-line summary for logs and terminals. */
    public String formatSummary() {
        StringJoiner exclusions = new StringJoiner(", ").setEmptyValue("none");
        exclusionCounts.forEach(
                (reason, count) -> exclusions.add(String.format(Locale.ROOT, "%,d (%s)", count, reason.description)));
        return String.format(
                Locale.ROOT,
                "%,d rule%s; synonyms excluded: %s",
                rules.size(),
                rules.size() == 1 ? "" : "s",
                exclusions);
    }
}
