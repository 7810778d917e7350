package org.lexstream.synonyms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lexstream.synonyms.SynonymFixtures.createApprovedNeighbor;
import static org.lexstream.synonyms.SynonymFixtures.createEntry;
import static org.lexstream.synonyms.SynonymFixtures.createNeighbor;
import static org.lexstream.synonyms.SynonymFixtures.createNoun;
import static org.lexstream.synonyms.SynonymFixtures.createRelatedNeighbor;
import static org.lexstream.synonyms.SynonymFixtures.createSafeNeighbor;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;
import org.lexstream.serde.Keys;

class SynonymRulesTest {
    private static SynonymRules buildRules(SynonymRuleOptions options, Entry... entries) {
        SynonymTable table = new SynonymTable(options);
        Stream.of(entries).forEach(entry -> table.put(Keys.entry(entry.getLemma(), entry.getPos()), entry));
        return table.buildRules();
    }

    private static List<String> buildRuleLines(Entry... entries) {
        return buildRules(SynonymRuleOptions.DEFAULT, entries).lines();
    }

    @Test
    void ruleIsOneWayIncludesOriginalAndMatchesInflections() {
        assertThat(buildRuleLines(
                        createNoun("car;cars", createRelatedNeighbor("truck"), createSafeNeighbor("automobile")),
                        createNoun("automobile;automobiles", createSafeNeighbor("car")),
                        createNoun("truck")))
                .containsExactly(
                        "automobile => automobile, car",
                        "automobiles => automobiles, cars",
                        "car => car, automobile",
                        "cars => cars, automobiles");
    }

    @Test
    void irregularFormsMatchAndUnattestedInflectionsGiveNoRule() {
        assertThat(buildRuleLines(
                        createNoun("child;children", createApprovedNeighbor("kid")), createNoun("kid;kids"),
                        createEntry("want;wants;wanting", Pos.VERB, 50, createApprovedNeighbor("desire")),
                                createEntry("desire;desired;desires", Pos.VERB, 50),
                        createEntry("buy;bought", Pos.VERB, 50, createApprovedNeighbor("purchase")),
                                createEntry("purchase;purchasing;purchased", Pos.VERB, 50)))
                .containsExactly(
                        "bought => bought, purchased",
                        "buy => buy, purchase",
                        "child => child, kid",
                        "children => children, kids",
                        "want => want, desire",
                        "wants => wants, desires");
    }

    @Test
    void dictionarySynonymRequiresCloseMutualNeighbors() {
        Neighbor distant = createSafeNeighbor("province");
        distant.setInitialRank(40);
        SynonymRules rules = buildRules(
                SynonymRuleOptions.DEFAULT,
                createNoun("state", distant),
                createNoun("province", createSafeNeighbor("state")));
        assertThat(rules.lines()).isEmpty();
        assertThat(rules.exclusionCounts()).isEqualTo(Map.of(SynonymRules.ExclusionReason.OTHER_SENSE, 2));
    }

    @Test
    void dictionaryVerbsGetNoRule() {
        assertThat(buildRuleLines(
                        createEntry("begin", Pos.VERB, 50, createSafeNeighbor("start")),
                        createEntry("start", Pos.VERB, 50, createSafeNeighbor("begin"))))
                .isEmpty();
    }

    @Test
    void replacedAndDeletedEntriesLeaveNoForm() {
        SynonymTable table = new SynonymTable(SynonymRuleOptions.DEFAULT);
        table.put("bush|PROPN", createEntry("bush", Pos.PROPN, 900));
        table.put("bush|NOUN", createNoun("bush;bushes", createSafeNeighbor("shrub")));
        table.put("shrub|NOUN", createNoun("shrub;shrubs", createSafeNeighbor("bush")));

        table.put("bush|NOUN", createNoun("bush", createSafeNeighbor("shrub")));
        table.put("bush|PROPN", null);

        assertThat(table.buildRules().lines()).containsExactly("bush => bush, shrub", "shrub => shrub, bush");
    }

    @Test
    void aliasesExpandInSafeDirectionsAndAreInflected() throws Exception {
        SynonymTable table = new SynonymTable(SynonymRuleOptions.DEFAULT);
        table.put("email|NOUN", createNoun("email;emails"));
        table.put("e-mail|NOUN", createNoun("e-mail;e-mails"));
        Stream.of(
                        "email;e-mail",
                        "who*;world health organization",
                        "c.i.a.;office of spies",
                        "quill;ada quill",
                        "u.s.;us*",
                        "bp;bee program;bee program office",
                        "gun control;gun-control")
                .forEach(names -> table.putAliasGroup(names, SynonymFixtures.createAliasGroup(names)));
        SynonymRules rules = table.buildRules();
        assertThat(rules.lines())
                .containsExactly(
                        "ada quill => ada quill",
                        "bee program => bee program, bp",
                        "bee program office => bee program office, bp",
                        "bp => bp, bee program",
                        "c.i.a. => c.i.a., office spies",
                        "e-mail => e-mail, email",
                        "e-mails => e-mails, emails",
                        "email => email, e-mail",
                        "emails => emails, e-mails",
                        "office spies => office spies, c.i.a.",
                        "quill => quill, ada quill",
                        "world health organization => world health organization, who");
        new SolrSynonymParser(true, false, new EnglishAnalyzer()).parse(new StringReader(rules.toFileContent()));
    }

    @Test
    void declaredNonSynonymIsNotAnUnreviewedSynonym() {
        SynonymTable table = new SynonymTable(new SynonymRuleOptions(5, 9, 3, List.of()));
        table.put("cat|NOUN", createNoun("cat", createRelatedNeighbor("dog"), createRelatedNeighbor("kitty")));
        Stream.of("dog", "kitty").forEach(lemma -> table.put(lemma + "|NOUN", createNoun(lemma)));
        AliasGroup verdict = SynonymFixtures.createAliasGroup("cat*");
        verdict.setNonSynonyms(List.of("dog"));
        table.putAliasGroup("verdict", verdict);
        assertThat(table.buildRules().lines()).containsExactly("cat => cat, kitty|0.50");
    }

    @Test
    void properNounsRequireApprovalAndApprovedTargetsRequireNoEntry() {
        assertThat(buildRuleLines(
                        createEntry("israel", Pos.PROPN, 9, createSafeNeighbor("iran")),
                        createEntry("iran", Pos.PROPN, 9),
                        createEntry("britain", Pos.PROPN, 9, createApprovedNeighbor("uk"))))
                .containsExactly("britain => britain, uk");
    }

    @Test
    void formMapsOnlyToItsDominantEntry() {
        SynonymRules rules = buildRules(
                SynonymRuleOptions.DEFAULT,
                createNoun("bush;bushes", createSafeNeighbor("shrub")),
                createNoun("shrub;shrubs", createSafeNeighbor("bush")),
                createEntry("bush", Pos.PROPN, 900));
        assertThat(rules.lines()).containsExactly("bushes => bushes, shrubs", "shrubs => shrubs, bushes");
        assertThat(rules.exclusionCounts()).isEqualTo(Map.of(SynonymRules.ExclusionReason.NON_DOMINANT_FORM, 2));
    }

    @Test
    void unreviewedNeighborsAreWeightedAndExcludeAntonyms() {
        var antonym = createNeighbor("fall", 0.3f, Relation.ANTONYM, Review.NONE, false);
        Entry rise = createNoun(
                "rise",
                antonym,
                createRelatedNeighbor("surge"),
                createSafeNeighbor("climb"),
                createRelatedNeighbor("drop"));
        assertThat(buildRules(
                                new SynonymRuleOptions(5, 9, 3, List.of()),
                                rise,
                                createNoun("fall"),
                                createNoun("surge"),
                                createNoun("climb", createSafeNeighbor("rise")),
                                createNoun("drop"))
                        .lines())
                .containsExactly("climb => climb, rise", "rise => rise, climb, surge|0.25");
    }

    @Test
    void limitsRetainApprovedAndFrequentRulesAndAreReported() {
        SynonymRules rules = buildRules(
                new SynonymRuleOptions(1, 2, 0, List.of()),
                createEntry("big", Pos.ADJ, 90, createSafeNeighbor("large"), createSafeNeighbor("huge")),
                createEntry("large", Pos.ADJ, 50, createSafeNeighbor("big")),
                createEntry("huge", Pos.ADJ, 10, createSafeNeighbor("big"), createApprovedNeighbor("vast")));
        assertThat(rules.lines()).containsExactly("big => big, large", "huge => huge, vast");
        assertThat(rules.formatSummary())
                .isEqualTo(
                        "2 rules; synonyms excluded: 2 (over the limit on synonyms per word), 1 (over the limit on rules)");
    }

    @Test
    void luceneParsesEscapedSyntaxCharactersAsLiterals() throws Exception {
        List<String> words = List.of("x,y", "x => y", "x=>y", "x\\", "c#", "x\"<b>'", "x|2");
        List<String> parsedMappings = new ArrayList<>();
        new SolrSynonymParser(true, false, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef input, CharsRef output, boolean includeOriginal) {
                parsedMappings.add(input + " to " + output);
            }
        }.parse(new StringReader(buildRules(
                        SynonymRuleOptions.DEFAULT,
                        words.stream()
                                .map(word -> createNoun(word, createApprovedNeighbor(word + "z")))
                                .toArray(Entry[]::new))
                .toFileContent()));
        assertThat(parsedMappings)
                .containsExactlyInAnyOrderElementsOf(words.stream()
                        .flatMap(word -> Stream.of(word + " to " + word, word + " to " + word + "z"))
                        .toList());
    }

    @Test
    void randomWordsLoadWithEnglishAnalyzerAndInsertionOrderIsIrrelevant() throws Exception {
        List<String> fragments = List.of(
                "the", "will", "of", "tax", "it", "é", "b", "7", " ", "-", "'s", ".", ",", "=>", "=", "\\", "#", "\t",
                "\n", "<i>", "_", "²");
        Random random = new Random(1);
        List<String> words = Stream.generate(() -> random.ints(1 + random.nextInt(4), 0, fragments.size())
                        .mapToObj(fragments::get)
                        .collect(Collectors.joining()))
                .distinct()
                .limit(3_000)
                .toList();
        List<Entry> entries = new ArrayList<>();
        words.forEach(word -> entries.add(createNoun(
                word + ';' + words.get(random.nextInt(99)),
                createSafeNeighbor(words.get(random.nextInt(999))),
                createApprovedNeighbor("levy"))));
        SynonymRules rules = buildRules(SynonymRuleOptions.DEFAULT, entries.toArray(Entry[]::new));
        new SolrSynonymParser(true, false, new EnglishAnalyzer()).parse(new StringReader(rules.toFileContent()));
        assertThat(rules.lines())
                .hasSizeGreaterThan(300)
                .noneMatch(line -> line.startsWith("=") || line.startsWith("will "));
        Collections.shuffle(entries, random);
        assertThat(buildRules(SynonymRuleOptions.DEFAULT, entries.toArray(Entry[]::new)))
                .isEqualTo(rules);
    }
}
