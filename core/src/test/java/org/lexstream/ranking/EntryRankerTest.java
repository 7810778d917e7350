package org.lexstream.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lexstream.ranking.InMemoryLexicon.createConfig;
import static org.lexstream.ranking.InMemoryLexicon.createNoun;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.curation.CurationDecision;
import org.lexstream.curation.CurationRules;
import org.lexstream.curation.DecisionAction;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class EntryRankerTest {
    private static final ConceptSpace SPACE = ConceptSpace.ofKernel(ConceptInventory.loadBuiltIn("en"), true);

    private MethodConfig config = createConfig(Preset.DEFAULT, "en", 11);
    private final List<String> sentences = new ArrayList<>(TestSentences.generateSentences(1, 200));
    private final List<CurationDecision> decisions = new ArrayList<>();

    /** Adds each phrase to {@code count} sentences with the same contexts. */
    private void addPhrases(int count, String... phrases) {
        for (String phrase : phrases) {
            for (int i = 0; i < count; i++) {
                sentences.add("%d/NUM vote/VERB the/DET %s today/ADV".formatted(i, phrase));
            }
        }
    }

    private void addDecision(DecisionAction action, String subject, String target) {
        Instant time = Instant.ofEpochSecond(decisions.size());
        decisions.add(
                new CurationDecision(action, subject, WordClass.NOUN, target, null, false, "", time, null).validate());
    }

    private NeighborIndex buildIndex() {
        return new InMemoryLexicon(config).addSentences(sentences).buildIndex();
    }

    private Map<String, RankedEntry> rankAll() {
        EntryRanker ranker = new EntryRanker(config);
        CurationRules rules = new CurationRules(decisions);
        Map<String, RankedEntry> entries = new HashMap<>();
        try (IndexReader reader = buildIndex().openReader()) {
            LongSet ids = reader.getIds();
            ids.addAll(rules.getCorrectionTargetIds());
            for (long id : ids.toLongArray()) {
                ranker.rankEntry(reader, rules, SPACE, id, ranker.findInitialNeighbors(reader, rules, id))
                        .ifPresent(entry -> entries.put(entry.word().lemma(), entry));
            }
        }
        return entries;
    }

    @Test
    void termsAreEntriesButNotNeighborsOfTheirParts() {
        addPhrases(25, "income/NOUN tax/NOUN", "tax/NOUN", "levy/NOUN", "white/PROPN house/PROPN", "senate/PROPN");
        Map<String, RankedEntry> entries = rankAll();

        assertThat(entries.get("levy").getNeighborLemmas()).contains("income tax", "tax");
        assertThat(entries.get("tax").getNeighborLemmas()).contains("levy").doesNotContain("income tax");
        assertThat(entries.get("income tax").getNeighborLemmas())
                .contains("levy")
                .doesNotContain("tax", "income");
    }

    @Test
    void subprofileIsRankedByItsOwnContexts() {
        addPhrases(20, "bank/NOUN", "lender/NOUN", "creditor/NOUN");
        for (int i = 0; i < 20; i++) {
            sentences.add("%d/NUM fish/VERB from/ADP bank/NOUN quietly/ADV".formatted(i));
            sentences.add("%d/NUM fish/VERB from/ADP shore/NOUN quietly/ADV".formatted(i));
        }
        addDecision(DecisionAction.REJECT, "bank", "creditor");
        InMemoryLexicon lexicon = new InMemoryLexicon(config).addSentences(sentences);
        Map<Word, Profile> profiles = lexicon.buildProfiles();

        try (IndexReader reader = lexicon.buildIndex().openReader()) {
            Function<String, List<String>> rankWithContextsOf = lemma -> {
                Profile source = profiles.get(new Word(lemma, WordClass.NOUN));
                Profile subprofile = new Profile(
                        new Word("bank", WordClass.NOUN),
                        20,
                        List.of(),
                        List.of(),
                        source.symbols(),
                        source.vectors(),
                        source.windows());
                return new EntryRanker(config)
                        .rankSubprofile(reader, new CurationRules(decisions), subprofile, 3).stream()
                                .map(Word::lemma)
                                .toList();
            };

            assertThat(rankWithContextsOf.apply("shore")).startsWith("shore").doesNotContain("bank", "lender");
            assertThat(rankWithContextsOf.apply("lender")).startsWith("lender").doesNotContain("bank", "creditor");
        }
    }

    @Test
    void removedWordIsNoLongerAHomograph() {
        addPhrases(12, "levy/NOUN", "levy/ADJ");
        NeighborIndex index = buildIndex();
        IndexedWord noun;
        try (IndexReader reader = index.openReader()) {
            noun = reader.findWord(new Word("levy", WordClass.NOUN).computeId());
        }
        assertThat(noun.getHomographFrequency(WordClass.ADJ)).isEqualTo(12);

        index.remove(new Word("levy", WordClass.ADJ).computeId());

        assertThat(noun.getHomographFrequency(WordClass.ADJ)).isZero();
    }

    @Test
    void neighborIsListedInOneSpelling() {
        addPhrases(12, "non/ADJ -/PUNCT profit/NOUN", "nonprofit/NOUN", "charity/NOUN");
        Map<String, RankedEntry> entries = rankAll();

        assertThat(entries.get("non-profit").getNeighborLemmas())
                .contains("charity")
                .doesNotContain("nonprofit");
        assertThat(entries.get("charity").getNeighborLemmas())
                .filteredOn(lemma -> lemma.endsWith("profit"))
                .hasSize(1);
    }

    @Test
    void rareWordWithIdenticalContextsRanksFirst() {
        addPhrases(11, "levy/NOUN");
        addPhrases(200, "tax/NOUN", "that/DET law/NOUN there/ADV", "budget/NOUN soon/ADV");

        assertThat(rankAll().get("tax").getNeighborLemmas()).startsWith("levy");
    }

    @Test
    void paperPresetMovesDemotedNeighborsToTheEndInOrder() {
        config = createConfig(Preset.PAPER, "en", 11);
        sentences.addAll(TestSentences.generateSentences(2, 400));
        List<RankedEntry> entries = List.copyOf(rankAll().values());

        assertThat(entries).anyMatch(entry -> entry.neighbors().getLast().demoted());
        assertThat(entries)
                .allSatisfy(entry -> assertThat(entry.neighbors())
                        .isSortedAccordingTo(Comparator.comparing(RankedNeighbor::demoted)
                                .thenComparingInt(RankedNeighbor::initialRank)));
    }

    @Test
    void similarCompoundsSupportTheirParts() {
        addPhrases(25, "tax/NOUN cut/NOUN", "tax/NOUN reduction/NOUN", "levy/NOUN");
        try (IndexReader reader = buildIndex().openReader()) {
            CandidateList candidates = new EntryRanker(config)
                    .createCandidates(reader, reader.findWord(createNoun("cut").computeId()));
            Map<String, Double> values = new HashMap<>();
            for (int i = 0; i < candidates.size(); i++) {
                values.put(
                        candidates.getWord(i).getWord().lemma(),
                        candidates.computeInputs(Evidence.COMPOUNDS).getFirst()[i]);
            }
            assertThat(values).containsEntry("reduction", 0.5).containsEntry("levy", 0.0);
        }
    }

    @Test
    void contributionsCoverTheConfiguredEvidence() {
        addPhrases(25, "legislator/NOUN", "legislature/NOUN", "senate/NOUN");
        try (IndexReader reader = buildIndex().openReader()) {
            Map<String, Map<String, Double>> contributions = new EntryRanker(config)
                            .computeContributions(
                                    reader, SPACE, createNoun("legislator").computeId())
                            .stream()
                            .collect(Collectors.toMap(FeatureContributions::lemma, FeatureContributions::pulls));

            assertThat(contributions.get("senate"))
                    .containsKeys("DICTIONARY", "CLASSIFIER")
                    .doesNotContainKey("COMPOUNDS")
                    .hasSize(config.rerank().evidence().size() + 1);
            assertThat(contributions.get("senate").get("SPELLING")).isNegative();
            assertThat(contributions.get("legislature").get("SPELLING")).isPositive();
        }
    }

    @Test
    void pairDecisionsPinApproveAndReject() {
        addPhrases(12, "tax/NOUN", "levy/NOUN", "duty/NOUN", "fee/NOUN");
        addDecision(DecisionAction.PIN, "tax", "impost");
        addDecision(DecisionAction.APPROVE, "tax", "levy");
        addDecision(DecisionAction.REJECT, "duty", "tax");
        addDecision(DecisionAction.BLOCK, "fee", null);
        Map<String, RankedEntry> entries = rankAll();

        assertThat(entries).doesNotContainKeys("fee", "impost");
        assertThat(entries.get("tax").getNeighborLemmas())
                .startsWith("impost", "levy")
                .doesNotContain("duty", "fee");
        List<RankedNeighbor> neighbors = entries.get("tax").neighbors();
        assertThat(neighbors).extracting(RankedNeighbor::review).startsWith(ReviewStatus.PINNED, ReviewStatus.APPROVED);
        assertThat(neighbors.get(0).score()).isEqualTo(neighbors.get(1).score());
        assertThat(neighbors.get(1).label()).isEqualTo(new NeighborLabel(LexicalRelation.SYNONYM, true));
    }

    @Test
    void correctionTargetWithoutProfileInheritsTheEntry() {
        addPhrases(12, "measles=measle/NOUN", "mumps/NOUN");
        addDecision(DecisionAction.CORRECT, "measle", "measles");
        Map<String, RankedEntry> entries = rankAll();

        assertThat(entries).doesNotContainKey("measle");
        assertThat(entries.get("measles").forms()).containsExactly(new Profile.FormCount("measles", 12));
        assertThat(entries.get("measles").getNeighborLemmas()).startsWith("mumps");
        assertThat(entries.get("mumps").getNeighborLemmas()).startsWith("measles");
    }
}
