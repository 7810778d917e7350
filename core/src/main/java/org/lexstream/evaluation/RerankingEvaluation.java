package org.lexstream.evaluation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.RankedEntry;
import org.lexstream.ranking.RerankConfig;
import org.lexstream.ranking.Reranker;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.text.WordClass;

/**
 * Computes the tables of Ferret (2015) that need a lexicon's samples and initial neighbors. It reranks with the
 * production code, under the lexicon's configuration and under variations of it, and applies no curation. Not
 * thread-safe.
 */
public final class RerankingEvaluation {
    private static final int FOLD_COUNT = 5;
    private static final int CONFIDENCE_BIN_COUNT = 10;
    private static final List<Integer> MIN_VOTES_SWEEP = List.of(1, 2, 3, 5, 7, 10, 15);

    private final RerankConfig config;
    private final Map<String, CandidateList> candidatesByLemma = new HashMap<>();
    private final Map<String, DictionaryEvidence> dictionaryEvidence = new HashMap<>();
    private final Map<String, Float> confidences = new HashMap<>();
    private final Thesaurus initial;
    private final Thesaurus reranked;

    /** Takes a snapshot of the entries of class {@code pos} whose lemma satisfies {@code lemmaFilter}. */
    public RerankingEvaluation(
            NeighborIndex index,
            ConceptSpace space,
            MethodConfig method,
            WordClass pos,
            Predicate<String> lemmaFilter) {
        config = method.rerank();
        EntryRanker ranker = new EntryRanker(method);
        try (IndexReader reader = index.openReader()) {
            for (IndexedWord word : reader.getWords()) {
                String lemma = word.getWord().lemma();
                if (word.getWord().pos() == pos && lemmaFilter.test(lemma)) {
                    CandidateList candidates = ranker.createCandidates(reader, word);
                    candidates.computeAllFeatures();
                    candidatesByLemma.put(lemma, candidates);
                    dictionaryEvidence.compute(lemma, (_, _) -> ranker.findDictionaryEvidence(candidates, space));
                }
            }
        }
        Reranker reranker = new Reranker(config);
        Map<String, List<String>> lists = new HashMap<>();
        candidatesByLemma.forEach((lemma, candidates) -> {
            RankedEntry entry = reranker.rerank(candidates, dictionaryEvidence.get(lemma));
            lists.put(lemma, entry.getNeighborLemmas());
            confidences.put(lemma, entry.confidence());
        });
        reranked = new Thesaurus("lexicon", lists);
        initial = rerankAll("first lists", config.withEvidence(Set.of()).withoutDictionary());
    }

    public Thesaurus getInitialThesaurus() {
        return initial;
    }

    public Thesaurus getRerankedThesaurus() {
        return reranked;
    }

    /** Returns whether definitions affected the order of the reranked lists. */
    public boolean usesDictionary() {
        return config.usesDictionary();
    }

    private Thesaurus rerankAll(String name, RerankConfig variant) {
        Reranker reranker = new Reranker(variant);
        Map<String, List<String>> lists = new HashMap<>();
        candidatesByLemma.forEach((lemma, candidates) -> lists.put(
                lemma,
                reranker.rerank(candidates, dictionaryEvidence.get(lemma)).getNeighborLemmas()));
        return new Thesaurus(name, lists);
    }

    /** Returns the frequency bands of section 5.1, by name. */
    private Map<String, Predicate<String>> createFrequencyBands() {
        Map<String, Predicate<String>> bands = new LinkedHashMap<>();
        bands.put("over 1000", createBand(1001, Long.MAX_VALUE));
        bands.put("101 to 1000", createBand(101, 1000));
        bands.put("up to 100", createBand(1, 100));
        return bands;
    }

    private Predicate<String> createBand(long minFrequency, long maxFrequency) {
        return lemma -> {
            CandidateList candidates = candidatesByLemma.get(lemma);
            long frequency = candidates == null ? 0 : candidates.getEntry().getFrequency();
            return frequency >= minFrequency && frequency <= maxFrequency;
        };
    }

    ResultTable tabulateByFrequency(ThesaurusEvaluator evaluator, List<Thesaurus> thesauri) {
        return evaluator.tabulateByGroup("bands", "By frequency of the entry", thesauri, createFrequencyBands());
    }

    /** Table 4: the cross-validated accuracy of the classifiers, overall and in each non-empty frequency band. */
    ResultTable tabulateAccuracy() {
        Map<String, Double> percentages = new HashMap<>();
        candidatesByLemma.forEach((lemma, candidates) -> candidates
                .crossValidateClassifier(FOLD_COUNT)
                .ifPresent(accuracy -> percentages.put(lemma, 100 * accuracy)));
        ResultTable table = new ResultTable("classifier", "Five-fold accuracy of the classifiers (table 4)");
        addAccuracyRow(table, "all", percentages.values());
        createFrequencyBands().forEach((name, band) -> {
            List<Double> inBand = percentages.keySet().stream()
                    .filter(band)
                    .map(percentages::get)
                    .toList();
            if (!inBand.isEmpty()) {
                addAccuracyRow(table, name, inBand);
            }
        });
        return table;
    }

    private static void addAccuracyRow(ResultTable table, String band, Collection<Double> percentages) {
        SummaryStatistics statistics = new SummaryStatistics();
        percentages.forEach(statistics::addValue);
        Map<String, Object> row = table.addRow("frequency", band);
        row.put("entries", statistics.getN());
        row.put("accuracy", percentages.isEmpty() ? 0.0 : statistics.getMean());
        row.put("deviation", percentages.isEmpty() ? 0.0 : statistics.getStandardDeviation());
    }

    /** Table 5: demotion alone, for several thresholds G. */
    ResultTable tabulateSweep(ThesaurusEvaluator evaluator) {
        List<Thesaurus> thesauri = new ArrayList<>(List.of(initial));
        for (int minVotes : MIN_VOTES_SWEEP) {
            thesauri.add(rerankAll("G = " + minVotes, config.withDemotionOnly(minVotes)));
        }
        return evaluator.tabulateAgainstBaseline("sweep", "Demotion alone, by vote threshold G (table 5)", thesauri);
    }

    /** Table 8: each feature alone, then each fusion of all rerankers on top of the corrections, with no dictionary. */
    ResultTable tabulateFusions(ThesaurusEvaluator evaluator) {
        List<Thesaurus> thesauri = new ArrayList<>(List.of(initial));
        RerankConfig corpusConfig = config.withoutDictionary();
        Set<Evidence> fused = new HashSet<>(config.evidence());
        for (Evidence evidence : Evidence.values()) {
            thesauri.add(rerankAll(formatName(evidence) + " alone", corpusConfig.withEvidence(Set.of(evidence))));
            if (evidence.getRole() == Evidence.Role.RERANKER) {
                fused.add(evidence);
            }
        }
        for (FusionMethod fusion : FusionMethod.values()) {
            thesauri.add(rerankAll(
                    formatName(fusion), corpusConfig.withEvidence(fused).withFusion(fusion)));
        }
        return evaluator.tabulateAgainstBaseline("fusions", "Rerankers and their fusions (table 8)", thesauri);
    }

    /** The effect of removing each configured feature, and of adding each other one. */
    ResultTable tabulateAblation(ThesaurusEvaluator evaluator) {
        List<Thesaurus> thesauri = new ArrayList<>(List.of(reranked));
        if (config.usesDictionary()) {
            thesauri.add(rerankAll("without dictionary", config.withoutDictionary()));
        }
        for (Evidence evidence : Evidence.values()) {
            Set<Evidence> toggled = new HashSet<>(config.evidence());
            boolean wasUsed = toggled.remove(evidence);
            if (!wasUsed) {
                toggled.add(evidence);
            }
            thesauri.add(
                    rerankAll((wasUsed ? "without " : "with ") + formatName(evidence), config.withEvidence(toggled)));
        }
        return evaluator.tabulateAgainstBaseline("ablation", "One reranker removed or added", thesauri);
    }

    private static String formatName(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The calibration of the confidence: the measures of the evaluated entries in each decile of confidence. */
    ResultTable tabulateConfidence(ThesaurusEvaluator evaluator) {
        ThesaurusScores scores = evaluator.scoreAgainstUnion(reranked).filter(confidences::containsKey);
        List<String> entries = new ArrayList<>(scores.getEntries());
        entries.sort(Comparator.comparing(confidences::get));
        ResultTable table = evaluator.createUnionTable("confidence", "By decile of confidence, which predicts P@5");
        for (int bin = 0; bin < CONFIDENCE_BIN_COUNT; bin++) {
            int start = bin * entries.size() / CONFIDENCE_BIN_COUNT;
            int end = (bin + 1) * entries.size() / CONFIDENCE_BIN_COUNT;
            List<String> binEntries = entries.subList(start, end);
            double meanConfidence =
                    binEntries.stream().mapToDouble(confidences::get).average().orElse(0);
            Map<String, Object> row = table.addRow("tenth", bin + 1);
            row.put("entries", binEntries.size());
            row.put("confidence", 100 * meanConfidence);
            ThesaurusEvaluator.putMeans(row, scores.filter(Set.copyOf(binEntries)::contains));
        }
        return table;
    }
}
