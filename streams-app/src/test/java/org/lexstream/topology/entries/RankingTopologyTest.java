package org.lexstream.topology.entries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.evaluation.EvaluationReport;
import org.lexstream.evaluation.EvaluationReport.Part;
import org.lexstream.evaluation.GoldStandard;
import org.lexstream.evaluation.RerankingEvaluation;
import org.lexstream.evaluation.ThesaurusEvaluator;
import org.lexstream.evaluation.WordListFile;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.WordClass;

class RankingTopologyTest {
    @TempDir
    Path directory;

    private static void ingestCorpus(TopologyTestHarness harness, int sentenceCount) {
        harness.send(
                Topic.SENTENCES,
                "news",
                SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(sentenceCount)));
        harness.runRefresh();
    }

    private static Map<String, List<String>> readNounLists(TopologyTestHarness harness) {
        Map<String, List<String>> lists = new HashMap<>();
        harness.getLexicon().forEachEntry(entry -> {
            if (entry.getPos() == Pos.NOUN) {
                lists.put(
                        entry.getLemma(),
                        entry.getNeighbors().stream().map(Neighbor::getLemma).toList());
            }
        });
        return lists;
    }

    /** Relates the synthetic nouns of the same topic, which share their first five letters. */
    private static ThesaurusEvaluator createTopicEvaluator(Set<String> nouns) {
        String pairs = nouns.stream()
                .flatMap(noun -> nouns.stream()
                        .filter(other -> noun.regionMatches(0, other, 0, 5))
                        .map(other -> noun + "," + other))
                .collect(Collectors.joining("\n"));
        return new ThesaurusEvaluator(
                nouns, List.of(GoldStandard.fromFile(new WordListFile("pairs", () -> new StringReader(pairs)), nouns)));
    }

    private static List<Double> readColumn(EvaluationReport report, Part part, String column) {
        return report.computeTable(part).rows().stream()
                .map(row -> (Double) row.get(column))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "paper"})
    void evaluationMatchesPublishedListsAndProducesAllTables(String preset) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=" + preset)) {
            ingestCorpus(harness, 900);
            Map<String, List<String>> published = readNounLists(harness);
            RerankingEvaluation evaluation = new RerankingEvaluation(
                    harness.getViews().getIndex(),
                    harness.getViews().getConcepts().getSpace(),
                    harness.getViews().getSettings().getMethodConfig(),
                    WordClass.NOUN,
                    _ -> true);
            assertThat(evaluation.getRerankedThesaurus().lists())
                    .hasSizeGreaterThan(50)
                    .containsAllEntriesOf(published);

            EvaluationReport report = new EvaluationReport(
                    createTopicEvaluator(published.keySet()), evaluation, List.of(evaluation.getInitialThesaurus()));
            assertThat(report.getParts()).containsExactly(Part.values());
            report.getParts()
                    .forEach(part ->
                            assertThat(report.computeTable(part).toText()).doesNotContain("NaN"));
            assertThat(readColumn(report, Part.CLASSIFIER, "accuracy").getFirst())
                    .isBetween(55.0, 99.0);
            assertThat(readColumn(report, Part.FUSIONS, "P@1").reversed().subList(0, FusionMethod.values().length))
                    .allMatch(precision -> precision > 70);
            List<Double> confidences = readColumn(report, Part.CONFIDENCE, "confidence");
            assertThat(confidences.getLast()).isGreaterThan(confidences.getFirst());
        }
    }

    @Test
    void rerankingSettingsApplyAfterRefresh() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory)) {
            ingestCorpus(harness, 200);
            Map<String, List<String>> before = readNounLists(harness);
            harness.changeSetting("fusion", "borda");
            harness.runRefresh();
            assertThat(readNounLists(harness)).containsOnlyKeys(before.keySet()).isNotEqualTo(before);

            harness.changeSetting("rerankers", "none");
            harness.runRefresh();
            harness.getLexicon()
                    .forEachEntry(entry -> assertThat(entry.getNeighbors())
                            .extracting(Neighbor::getInitialRank)
                            .isSorted());
        }
    }
}
