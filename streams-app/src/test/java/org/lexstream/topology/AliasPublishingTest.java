package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.codec.Decisions;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.lexicon.query.AliasFinder;
import org.lexstream.lexicon.query.QueryExpander;
import org.lexstream.lexicon.query.RuleFinder;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.testing.TopologyTestHarness;

/** Follows aliases from raw articles to the topic, the look-ups and the search rules. */
class AliasPublishingTest {
    private static final String OLDER_ARTICLE =
            "The Office of Coastal Resilience said on Monday that the new sea wall would be finished in the spring.";
    private static final String DEFINITION =
            "The budget of the Office of Coastal Resilience (OCR) was cut by the council, and the staff is worried.";

    @TempDir
    static Path tempDirectory;

    private static TopologyTestHarness harness;

    @BeforeAll
    static void ingestOlderArticle() {
        harness = new TopologyTestHarness(tempDirectory, "refresh.quiet=1h", "refresh.share=100");
        sendArticle("older", OLDER_ARTICLE);
        harness.runRefresh();
    }

    @AfterAll
    static void closeHarness() {
        harness.close();
    }

    @Test
    void definitionIsPublishedLiveAndLeavesWithItsDocument() {
        harness.readRecords(Topic.ALIASES);
        long refreshCount = harness.getRefreshStatus().refreshCount();
        sendArticle("newer", DEFINITION);
        harness.runFor(Duration.ofSeconds(2));

        assertThat(harness.readRecords(Topic.ALIASES, AliasGroup.class))
                .singleElement()
                .satisfies(record -> {
                    assertThat(record.value.getNames())
                            .extracting(AliasName::getDisplay)
                            .containsExactly("OCR", "Office of Coastal Resilience");
                    assertThat(record.value.getSearchSafe()).isTrue();
                });
        assertThat(exportRules())
                .containsExactly(
                        "ocr => ocr, office coastal resilience",
                        "office coastal resilience => office coastal resilience, ocr");
        assertThat(expandQuery("OCR's budget: AND?"))
                .isEqualTo("(OCR OR \"office of coastal resilience\"^0.1)'s budget\\: \\AND\\?");
        assertThat(expandQuery("the Office of Coastal Resilience."))
                .isEqualTo("the (\"Office of Coastal Resilience\" OR ocr^0.1).");

        harness.send(Topic.ARTICLES, "newer", null);
        harness.runFor(Duration.ofSeconds(2));
        assertThat(harness.readRecords(Topic.ALIASES))
                .singleElement()
                .satisfies(record -> assertThat(record.value).isNull());
        assertThat(new AliasFinder(harness.getLexicon()).findAliases("OCR").reason())
                .contains("no other name");
        assertThat(harness.getRefreshStatus().refreshCount()).isEqualTo(refreshCount);
    }

    @Test
    void approvalOfAnyPhrasesGivesRulesWithoutRefresh() {
        Decision approval = Decisions.of(Action.APPROVE, "9/11", "attacks of september", null);
        String key = Decisions.createKey(approval);
        harness.send(Topic.CURATION, key, approval);
        harness.runFor(Duration.ofMillis(500));
        assertThat(exportRules())
                .containsExactly("9/11 => 9/11, attacks september", "attacks september => attacks september, 9/11");

        harness.send(Topic.CURATION, key, null);
        harness.runFor(Duration.ofMillis(500));
        assertThat(exportRules()).isEmpty();
    }

    @Test
    void approvalWithoutRuleIsExplained() {
        RuleFinder rules = new RuleFinder(harness.getLexicon());
        assertThat(rules.findObstacle("will", "testament"))
                .hasValueSatisfying(
                        reason -> assertThat(reason).endsWith("'will' is a stop word of the search engine"));
        assertThat(rules.findObstacle("gop", "republican party")).isEmpty();
    }

    @Test
    void groupsDependOnlyOnDocumentsInForce(@TempDir Path otherDirectory) {
        List<String> texts = List.of(
                DEFINITION,
                "The firm said that its optical character recognition (OCR) could read all of the old files in a day.",
                "A spokesman for the OCR said that the Office of Coastal Resilience had not been told of the plan.",
                "The Harbor Pilots Union, or HPU, said that its members would go on strike at the end of the week.");
        Random random = new Random(1);
        Map<String, String> inForce = new TreeMap<>();
        for (int step = 0; step < 30; step++) {
            String id = "doc" + random.nextInt(8);
            String text = random.nextInt(4) == 0 ? null : texts.get(random.nextInt(texts.size()));
            inForce.compute(id, (_, _) -> text);
            sendArticle(id, text);
            harness.runFor(Duration.ofMillis(random.nextInt(1_500)));
        }
        harness.runRefresh();
        Map<String, AliasGroup> groups = readGroups(harness);
        inForce.keySet().forEach(id -> sendArticle(id, null));
        harness.runRefresh();
        assertThat(readGroups(harness)).isEmpty();

        try (TopologyTestHarness batch = new TopologyTestHarness(otherDirectory)) {
            inForce.forEach((id, text) -> batch.send(Topic.ARTICLES, id, createArticle(text)));
            batch.runRefresh();
            assertThat(groups).hasSizeGreaterThan(1).isEqualTo(readGroups(batch));
        }
    }

    private static Map<String, AliasGroup> readGroups(TopologyTestHarness source) {
        Map<String, AliasGroup> groups = new TreeMap<>();
        source.getLexicon().getReplica().getTable(Tables.ALIAS_GROUPS).forEach(groups::put);
        return groups;
    }

    private static Article createArticle(String text) {
        return Article.newBuilder().setText(text).build();
    }

    private static void sendArticle(String id, String text) {
        harness.send(Topic.ARTICLES, id, text == null ? null : createArticle(text));
    }

    private static List<String> exportRules() {
        return new LexiconExporter(harness.getLexicon())
                .buildSynonymRules(SynonymRuleOptions.DEFAULT)
                .lines();
    }

    private static String expandQuery(String text) {
        return new QueryExpander(harness.getLexicon()).expandQuery(text).query();
    }
}
