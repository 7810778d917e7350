package org.lexstream.lexicon.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Rejection;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;
import org.lexstream.codec.Decisions;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.lexicon.query.QueryExpander;
import org.lexstream.lexicon.query.ReviewQueue;
import org.lexstream.lexicon.query.WordLookup;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Applies decisions through the topology. After each test, undoing them must restore the initial export. */
class CurationTopologyTest {
    @TempDir
    static Path tempDirectory;

    private static TopologyTestHarness harness;
    private static String uncuratedExport;

    private final List<String> decisionKeys = new ArrayList<>();

    @BeforeAll
    static void ingestCorpus() {
        harness = new TopologyTestHarness(tempDirectory, "language=fr", "reservoir=8");
        harness.send(
                Topic.SENTENCES, "doc", SyntheticCorpus.createDocument(new SyntheticCorpus(3).generateSentences(700)));
        harness.runRefresh();
        uncuratedExport = harness.exportEntries();
    }

    @AfterAll
    static void closeHarness() {
        harness.close();
    }

    @AfterEach
    void undoDecisions() {
        decisionKeys.forEach(key -> harness.send(Topic.CURATION, key, null));
        harness.runRefresh();
        assertThat(harness.exportEntries()).isEqualTo(uncuratedExport);
    }

    private void sendDecision(Action action, String subject, String target) {
        Decision decision = Decisions.of(action, subject, target, Pos.NOUN);
        decision.setRelation(action == Action.RELABEL ? Relation.ANTONYM : null);
        decisionKeys.add(Decisions.createKey(Decisions.validate(decision)));
        harness.send(Topic.CURATION, decisionKeys.getLast(), decision);
        harness.runFor(Duration.ofSeconds(2));
    }

    private static Entry getEntry(String lemma) {
        return harness.getLexicon().findEntry(new Word(lemma, WordClass.NOUN)).orElseThrow();
    }

    private static List<String> getNeighborLemmas(String lemma) {
        return getEntry(lemma).getNeighbors().stream().map(Neighbor::getLemma).toList();
    }

    private static Neighbor getNeighbor(String lemma, String other) {
        return getEntry(lemma).getNeighbors().get(getNeighborLemmas(lemma).indexOf(other));
    }

    @Test
    void pairDecisionsApplyLiveAndPersistAfterFullRefresh() {
        List<String> initialList = getNeighborLemmas("nounaa");
        sendDecision(Action.REJECT, "nounaa", initialList.get(0));
        sendDecision(Action.APPROVE, "NounAA", initialList.get(1));
        sendDecision(Action.RELABEL, "nounaa", initialList.get(2));
        sendDecision(Action.PIN, "nounaa", "unseen");

        assertThat(getNeighborLemmas("nounaa"))
                .startsWith("unseen", initialList.get(1))
                .doesNotContain(initialList.get(0));
        assertThat(getNeighborLemmas(initialList.get(0))).doesNotContain("nounaa");
        assertThat(getNeighbor(initialList.get(1), "nounaa"))
                .extracting(Neighbor::getReview, Neighbor::getRelation, Neighbor::getSearchSafe)
                .containsExactly(Review.APPROVED, Relation.SYNONYM, true);
        assertThat(getNeighbor("nounaa", initialList.get(2)).getRelation()).isEqualTo(Relation.ANTONYM);
        assertThat(getNeighbor("nounaa", "unseen").getSearchSafe()).isFalse();
        String liveExport = harness.exportEntries();
        harness.runRefresh();
        assertThat(harness.exportEntries()).isEqualTo(liveExport);
    }

    @Test
    void blockedWordIsTombstonedAndRemovedFromListsButKeepsFrequency() {
        long frequency = getEntry("nounaa").getFrequency();
        harness.readRecords(Topic.NEIGHBORS);
        sendDecision(Action.PIN, "nounfa", "nounba");
        sendDecision(Action.BLOCK, "nounaa", null);
        sendDecision(Action.BLOCK_PATTERN, "nounb.", null);

        assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                .anyMatch(record -> record.key.equals("nounaa|NOUN") && record.value == null);
        assertThat(harness.exportEntries()).doesNotContain("\"nounaa\"", "\"nounb");
        assertThat(new WordLookup(harness.getLexicon())
                        .findEntries("nounbas", null)
                        .reason())
                .contains("block-pattern nounb.");
        assertThat(harness.getLexicon().getFrequency(new Word("nounaa", WordClass.NOUN)))
                .isEqualTo(frequency);
        assertThat(getEntry("nounca").getNeighbors().stream().map(Neighbor::getInitialRank))
                .allMatch(rank -> rank <= getNeighborLemmas("nounca").size());
    }

    @Test
    void correctionMapsLemmaToTargetWithOrWithoutCounts() {
        List<String> before = getNeighborLemmas("nounba");
        sendDecision(Action.CORRECT, "nounab", "nounaa");
        sendDecision(Action.CORRECT, "nounba", "right");
        harness.runRefresh();

        assertThat(harness.exportEntries()).doesNotContain("\"lemma\":\"nounab\"", "\"lemma\":\"nounba\"");
        assertThat(getEntry("nounaa").getForms()).extracting(Form::getText).contains("nounaa", "nounabs");
        assertThat(getNeighborLemmas("nounaa")).doesNotContain("nounaa").doesNotHaveDuplicates();
        assertThat(getNeighborLemmas("right")).startsWith(before.get(0));
        assertThat(getNeighborLemmas(before.get(0))).contains("right");
        assertThat(new WordLookup(harness.getLexicon())
                        .findEntries("nounbas", null)
                        .entries())
                .extracting(Entry::getLemma)
                .containsExactly("right");
    }

    @Test
    void decidedPairIsPermanentlyRemovedFromQueue() {
        ReviewQueue queue = new ReviewQueue(
                harness.getLexicon(),
                new PairExplainer(harness.getLexicon(), harness.getViews().getConcepts()::getSpace));
        ReviewQueue.Item first = queue.getItems(WordClass.NOUN, 0, 1).get(0);
        assertThat(first.contexts()).isNotEmpty();
        assertThat(first.examples()).hasSize(2);
        sendDecision(Action.REJECT, first.word(), first.other());
        harness.runRefresh();

        assertThat(queue.getItems(WordClass.NOUN, 0, 1_000))
                .isNotEmpty()
                .noneMatch(
                        item -> List.of(item.word(), item.other()).containsAll(List.of(first.word(), first.other())));
    }

    @Test
    void queueLeavesOutCoordinatedNeighbors() {
        Map<Set<String>, Long> coordinationCounts = new SyntheticCorpus(3)
                .generateSentences(700).stream()
                        .flatMap(generated -> generated.edges().stream()
                                .filter(edge -> edge.relation().equals("conj"))
                                .map(edge -> Stream.of(edge.governor(), edge.dependent())
                                        .map(index -> generated
                                                .sentence()
                                                .getTokens()
                                                .get(index)
                                                .getLemma())
                                        .collect(Collectors.toSet())))
                        .collect(Collectors.groupingBy(pair -> pair, Collectors.counting()));
        List<Set<String>> queued = new ReviewQueue(
                        harness.getLexicon(),
                        new PairExplainer(
                                harness.getLexicon(), harness.getViews().getConcepts()::getSpace))
                .getItems(WordClass.NOUN, 0, 1_000).stream()
                        .map(item -> Set.of(item.word(), item.other()))
                        .toList();
        List<Set<String>> siblings = coordinationCounts.keySet().stream()
                .filter(pair -> pair.size() == 2
                        && coordinationCounts.get(pair) >= 2
                        && pair.stream().allMatch(lemma -> lemma.startsWith("noun")))
                .toList();

        assertThat(siblings).isNotEmpty();
        assertThat(queued).isNotEmpty().doesNotContainAnyElementsOf(siblings);
    }

    @Test
    void approvalOfTwoFormsOfOneLemmaKeepsBothAndGivesRule() {
        Decision approval = new DecisionResolver(harness.getLexicon())
                .resolveLemmas(Decisions.of(Action.APPROVE, "nounaas", "nounaa", null));
        sendDecision(Action.APPROVE, approval.getSubject(), approval.getTarget());

        assertThat(new QueryExpander(harness.getLexicon())
                        .expandQuery("nounaas")
                        .query())
                .isEqualTo("(nounaas OR nounaa^0.1)");
    }

    @Test
    void invalidDecisionIsRejectedWithReason() {
        harness.send(Topic.CURATION, "x", Decisions.of(Action.BLOCK_PATTERN, "(", null, null));
        harness.send(Topic.CURATION, "x", Decisions.of(Action.BLOCK, "nounaa", null, null));

        assertThat(harness.readRecords(Topic.REJECTED, Rejection.class))
                .extracting(record -> record.value.getReason())
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("not a regular expression"),
                        reason -> assertThat(reason).endsWith("must be word-block|*|nounaa"));
    }
}
