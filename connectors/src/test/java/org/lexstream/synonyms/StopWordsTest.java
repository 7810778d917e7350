package org.lexstream.synonyms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lexstream.synonyms.SynonymFixtures.createAliasGroup;

import java.io.IOException;
import java.io.StringReader;
import java.text.ParseException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.junit.jupiter.api.Test;

class StopWordsTest {
    /** Builds the default rules of the alias groups, and checks that they load under {@code analyzer}. */
    private static List<String> loadRules(String language, Analyzer analyzer, String... groups)
            throws IOException, ParseException {
        SynonymTable table = new SynonymTable(SynonymRuleOptions.forLanguage(language));
        Stream.of(groups).forEach(names -> table.putAliasGroup(names, createAliasGroup(names)));
        SynonymRules rules = table.buildRules();
        try (analyzer) {
            new SolrSynonymParser(true, false, analyzer).parse(new StringReader(rules.toFileContent()));
        }
        return rules.lines();
    }

    @Test
    void frenchRulesLoadUnderFrenchAnalyzer() throws Exception {
        assertThat(loadRules(
                        "fr",
                        new FrenchAnalyzer(),
                        "leader;chef de file*",
                        "président;chef d'état*",
                        "plusieurs;plus d'un*",
                        "revers;contre-le-vent*",
                        "objectif;but*"))
                .containsExactly(
                        "leader => leader, chef file",
                        "objectif => objectif, but",
                        "président => président, chef d'état");
    }

    @Test
    void germanRulesLoadUnderGermanAnalyzer() throws Exception {
        assertThat(loadRules("de", new GermanAnalyzer(), "bamf;bundesamt für migration*"))
                .containsExactly("bamf => bamf, bundesamt migration");
    }

    @Test
    void possessiveOfStopWordGivesNoRule() throws Exception {
        assertThat(loadRules("en", new EnglishAnalyzer(), "tis;it's*", "prc;people's republic*"))
                .containsExactly("prc => prc, people's republic");
    }
}
