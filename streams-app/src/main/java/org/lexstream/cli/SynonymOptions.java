package org.lexstream.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.SettingException;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.synonyms.SynonymRules;
import picocli.CommandLine.Option;

/** The options of {@code export --format solr}. */
final class SynonymOptions {
    @Option(
            names = "--per-word",
            paramLabel = "N",
            description = "Maximum number of synonyms in a rule (default: ${DEFAULT-VALUE}).")
    int maxSynonymsPerRule = SynonymRuleOptions.DEFAULT.maxSynonymsPerRule();

    @Option(
            names = "--max-rules",
            paramLabel = "N",
            description = "Maximum number of rules; those of rare words are dropped first (default: ${DEFAULT-VALUE}).")
    int maxRules = SynonymRuleOptions.DEFAULT.maxRules();

    @Option(
            names = "--unreviewed",
            paramLabel = "N",
            description =
                    "Also include the first N neighbors of each word without confirmation, with weights. They can reduce precision.")
    int unreviewedCount;

    @Option(
            names = "--stop-words",
            paramLabel = "WORD",
            split = ",",
            description = "Stop words of the search engine (default: Lucene's for the lexicon's language).")
    @Nullable
    List<String> stopWords;

    @Option(
            names = "--no-weights",
            description = "Omit the weights of --unreviewed, which Elasticsearch and OpenSearch read as words.")
    boolean omitsWeights;

    /** Builds the rules of {@code reader}'s lexicon with these options. */
    SynonymRules buildRules(LexiconReader reader) {
        SynonymRules rules = reader.getExporter()
                .buildSynonymRules(new SynonymRuleOptions(
                        maxSynonymsPerRule,
                        maxRules,
                        unreviewedCount,
                        stopWords == null
                                ? reader.getView().getDefaultRuleOptions().stopWords()
                                : stopWords));
        return omitsWeights ? rules.withoutWeights() : rules;
    }

    void checkValues() {
        checkMinimum("--per-word", maxSynonymsPerRule, 1);
        checkMinimum("--max-rules", maxRules, 1);
        checkMinimum("--unreviewed", unreviewedCount, 0);
    }

    private static void checkMinimum(String option, int value, int minimum) {
        if (value < minimum) {
            throw new SettingException("%s must be at least %d, but is %d".formatted(option, minimum, value));
        }
    }
}
