package org.lexstream.ranking;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.classifier.Votes;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.distributional.fusion.RankFusion;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.weighting.EvidenceSpread;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.text.Word;

/**
 * Combines the evidence about a {@link CandidateList} into a final order. The corrections are added to the logarithm
 * of the cosine. Each reranker then adds its own feature to a copy of those scores, and all resulting rankings are
 * fused with the corrected one (Ferret 2015, section 5.3). The {@link JointScorer} then adds the dictionary. Immutable.
 */
public final class Reranker {
    static final int MAX_NEIGHBORS = 100;
    /** A contribution is relative to the mean over the candidates within this many initial ranks. */
    private static final int CONTRIBUTION_RADIUS = 10;

    private final RerankConfig config;
    private final EvidenceSpread spread;

    /** Creates a reranker whose confidence takes every occurrence to be independent evidence. */
    public Reranker(RerankConfig config) {
        this(config, EvidenceSpread.NONE);
    }

    Reranker(RerankConfig config, EvidenceSpread spread) {
        this.config = config;
        this.spread = spread;
    }

    /**
     * Returns the entry with its neighbors in final order, without labels or curation.
     *
     * @param dictionary the evidence about {@code candidates}; ignored if the configuration does not use the dictionary
     */
    public RankedEntry rerank(CandidateList candidates, @Nullable DictionaryEvidence dictionary) {
        double[] scores = computeCorpusScores(candidates);
        DictionaryEvidence evidence = config.usesDictionary() ? dictionary : null;
        int[] order;
        if (evidence == null) {
            order = RankFusion.sortByScore(scores);
        } else {
            JointScorer scorer = new JointScorer(scores, evidence);
            order = scorer.sortCandidates();
            scores = scorer.getScores();
        }
        if (config.isTrained() && !isDemotionOnly()) {
            scores = RankFusion.normalizeMinMax(scores);
        }
        List<RankedNeighbor> neighbors = selectNeighbors(candidates, evidence, order, scores);
        IndexedWord entry = candidates.getEntry();
        float confidence = ConfidenceModel.estimatePrecision(
                entry.estimateIndependentCount(spread), neighbors, config.isTrained(), evidence);
        return new RankedEntry(entry.getWord(), entry.getFrequency(), entry.getForms(), confidence, neighbors);
    }

    /** Returns the first {@link #MAX_NEIGHBORS} candidates in {@code order}, without repeated spellings if configured. */
    private List<RankedNeighbor> selectNeighbors(
            CandidateList candidates, @Nullable DictionaryEvidence evidence, int[] order, double[] scores) {
        Votes votes = config.evidence().contains(Evidence.CLASSIFIER)
                ? candidates.getVotes()
                : Votes.empty(candidates.size());

        LongSet spellingKeys = new LongOpenHashSet(order.length);
        List<RankedNeighbor> neighbors = new ArrayList<>();
        for (int rank = 0; rank < order.length && neighbors.size() < MAX_NEIGHBORS; rank++) {
            int index = order[rank];
            IndexedWord word = index < candidates.size()
                    ? candidates.getWord(index)
                    : requireNonNull(evidence).getCandidates().get(index).word();
            boolean isNewSpelling = spellingKeys.add(word.getSpelling().getKey());
            if (isNewSpelling || !config.mergesSpellings()) {
                float cosine = evidence == null
                        ? candidates.getCosine(index)
                        : evidence.getCandidates().get(index).cosine();
                neighbors.add(createNeighbor(word.getWord(), (float) scores[index], cosine, index, votes));
            }
        }
        return neighbors;
    }

    private RankedNeighbor createNeighbor(Word word, float score, float cosine, int index, Votes votes) {
        boolean hasVotes = index < votes.sampleCounts().length;
        return new RankedNeighbor(
                word,
                score,
                cosine,
                index + 1,
                hasVotes ? votes.positiveCounts()[index] : 0,
                hasVotes ? votes.sampleCounts()[index] : 0,
                hasVotes && votes.isDemoted(index, config.minVotes()),
                NeighborLabel.RELATED,
                ReviewStatus.NONE);
    }

    /** Returns the effect of each selected feature and of the dictionary on each candidate, in initial order. */
    List<FeatureContributions> computeContributions(CandidateList candidates, @Nullable DictionaryEvidence dictionary) {
        Map<String, double[]> scoresByName = new LinkedHashMap<>();
        config.evidence().stream()
                .sorted()
                .forEach(evidence -> scoresByName.put(evidence.name(), candidates.getScores(evidence)));
        List<IndexedWord> words = IntStream.range(0, candidates.size())
                .mapToObj(candidates::getWord)
                .toList();
        if (dictionary != null && config.usesDictionary()) {
            scoresByName.put(
                    DictionaryEvidence.NAME,
                    new JointScorer(computeCorpusScores(candidates), dictionary).computeDictionaryScores());
            words = dictionary.getCandidates().stream()
                    .map(DictionaryEvidence.Candidate::word)
                    .toList();
        }
        List<FeatureContributions> contributions = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            int start = Math.max(0, Math.min(index, candidates.size() - 1) - CONTRIBUTION_RADIUS);
            int end = Math.min(candidates.size(), index + CONTRIBUTION_RADIUS + 1);
            Map<String, Double> byName = new LinkedHashMap<>();
            for (Map.Entry<String, double[]> scores : scoresByName.entrySet()) {
                if (index < scores.getValue().length) {
                    double localMean = Arrays.stream(scores.getValue(), start, end)
                            .average()
                            .orElse(0);
                    byName.put(scores.getKey(), scores.getValue()[index] - localMean);
                }
            }
            contributions.add(
                    new FeatureContributions(words.get(index).getWord().lemma(), byName));
        }
        return contributions;
    }

    private boolean isDemotionOnly() {
        return config.usesDemotion() && config.evidence().equals(Set.of(Evidence.CLASSIFIER));
    }

    /** Returns each candidate's score from the corpus. For a trained model it is in units of the log cosine. */
    public double[] computeCorpusScores(CandidateList candidates) {
        if (isDemotionOnly()) {
            return computeDemotionScores(candidates);
        }
        double[] corrected = addFeatures(candidates.getLogCosines(), candidates, Evidence.Role.CORRECTION);
        if (!config.isTrained()) {
            return fuseRerankers(corrected, candidates);
        }
        // The networks were trained on one scale, so their sum is a CombSum that needs no normalization.
        double[] sums = addFeatures(corrected, candidates, Evidence.Role.RERANKER);
        return config.fusion() == FusionMethod.COMBSUM
                ? sums
                : reassignScores(sums, fuseRerankers(corrected, candidates));
    }

    private double[] addFeatures(double[] scores, CandidateList candidates, Evidence.Role role) {
        double[] sums = scores;
        for (Evidence evidence : config.getEvidenceWithRole(role)) {
            sums = addFeature(sums, candidates, evidence, 1);
        }
        return sums;
    }

    private double[] fuseRerankers(double[] corrected, CandidateList candidates) {
        List<Evidence> rerankers = config.getEvidenceWithRole(Evidence.Role.RERANKER);
        List<double[]> rankings = new ArrayList<>();
        rankings.add(corrected);
        for (Evidence reranker : rerankers) {
            if (reranker == Evidence.CLASSIFIER && config.minVotes() > 0) {
                rankings.add(computeDemotionScores(candidates));
            } else {
                // Fusion averages the rankings, so the weight is multiplied by their number to keep its effect.
                rankings.add(addFeature(corrected, candidates, reranker, rerankers.size() + 1));
            }
        }
        return RankFusion.fuse(config.fusion(), rankings);
    }

    /** Returns the values of {@code scores}, permuted so that they give the same order as {@code ranking}. */
    private static double[] reassignScores(double[] scores, double[] ranking) {
        int[] sources = RankFusion.sortByScore(scores);
        int[] targets = RankFusion.sortByScore(ranking);
        double[] reassigned = new double[scores.length];
        for (int rank = 0; rank < scores.length; rank++) {
            reassigned[targets[rank]] = scores[sources[rank]];
        }
        return reassigned;
    }

    /**
     * Demotion (Ferret 2015, section 4.2): neighbors with fewer than {@code minVotes} votes move to the end and keep
     * their relative order.
     */
    private double[] computeDemotionScores(CandidateList candidates) {
        Votes votes = candidates.getVotes();
        return candidates.mapIndexes(
                i -> candidates.getCosine(i) - (votes.isDemoted(i, config.minVotes()) ? 1.0 : 0.0));
    }

    private static double[] addFeature(double[] scores, CandidateList candidates, Evidence evidence, int multiplier) {
        double[] terms = candidates.getScores(evidence);
        return candidates.mapIndexes(i -> scores[i] + multiplier * terms[i]);
    }
}
