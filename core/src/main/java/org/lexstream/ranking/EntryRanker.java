package org.lexstream.ranking;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.classifier.ClassifierScorer;
import org.lexstream.distributional.classifier.ProfileMatcher;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.neighbors.NeighborSearcher;
import org.lexstream.distributional.weighting.EvidenceSpread;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.ranking.features.FeatureResources;
import org.lexstream.ranking.features.RankingModel;
import org.lexstream.text.Word;

/**
 * Computes an entry in four steps: search, rerank, label and curate. Results depend only on the arguments and the
 * {@link MethodConfig}, and nothing is written. The search is a separate call because reranking reads the initial
 * neighbors of other words, which must be published in between. Not thread-safe: buffers are reused between calls.
 */
public final class EntryRanker {
    /** The number of initial neighbors of a subprofile. */
    private static final int SUBPROFILE_DEPTH = 40;

    private final NeighborSearcher searcher;
    private final FeatureResources resources;
    private final RerankConfig config;
    private final Reranker subprofileReranker;
    private Reranker reranker;

    public EntryRanker(MethodConfig config) {
        this(config, config.rerank().isTrained() ? RankingModel.getTrained() : RankingModel.FIXED_WEIGHTS);
    }

    /** Creates a ranker that scores with {@code model} instead of the preset's. */
    public EntryRanker(MethodConfig config, RankingModel model) {
        this.config = config.rerank();
        searcher = new NeighborSearcher(config.search());
        resources = new FeatureResources(
                config.search(), new ClassifierScorer(config.classifier()), new ProfileMatcher(), model);
        reranker = new Reranker(config.rerank());
        Set<Evidence> evidence = new HashSet<>(config.rerank().evidence());
        evidence.remove(Evidence.CLASSIFIER);
        subprofileReranker = new Reranker(config.rerank().withEvidence(evidence).withoutDictionary());
    }

    /** Makes the confidence of later entries discount evidence from few documents, or from one source of many. */
    public void setEvidenceSpread(EvidenceSpread spread) {
        reranker = new Reranker(config, spread);
    }

    /** Searches the closest unblocked words. The result is empty if the word {@code id} is blocked or has no profile. */
    public InitialNeighbors findInitialNeighbors(IndexReader reader, CurationRules rules, long id) {
        IndexedWord entry = reader.findWord(id);
        if (entry == null || rules.isBlocked(entry.getWord())) {
            return InitialNeighbors.EMPTY;
        }
        return searcher.search(reader, entry, neighbor -> !rules.isBlocked(neighbor.getWord()));
    }

    /**
     * Reranks, labels and curates the word {@code id}. The result is empty if the word must have no entry: it is unknown,
     * blocked or an incorrect lemma, or no neighbor remains.
     *
     * @param initialNeighbors the result of {@link #findInitialNeighbors}, which need not be in the index yet
     */
    public Optional<RankedEntry> rankEntry(
            IndexReader reader, CurationRules rules, ConceptSpace space, long id, InitialNeighbors initialNeighbors) {
        CurationOverlay overlay = new CurationOverlay(rules, reader);
        Word word = overlay.findPublishedWord(id);
        if (word == null) {
            return Optional.empty();
        }
        IndexedWord source = overlay.findSourceWord(word);
        if (source == null) {
            return Optional.empty();
        }
        CandidateList candidates = source.getId() == id
                ? new CandidateList(reader, resources, source, initialNeighbors)
                : createCandidates(reader, source);
        RankedEntry ranked = reranker.rerank(candidates, findDictionaryEvidence(candidates, space));
        RankedEntry labeled = new NeighborLabeler(reader, space, config.isTrained())
                .labelNeighbors(
                        ranked, source.getId() == id ? initialNeighbors : reader.getInitialNeighbors(source.getId()));
        RankedEntry curated = overlay.applyRules(word, labeled);
        return curated.neighbors().isEmpty() ? Optional.empty() : Optional.of(curated);
    }

    /** Returns whether {@code entry} must be ranked again after a definition of its word or of a candidate changed. */
    public boolean dependsOnChangedDefinitions(IndexReader reader, ConceptSpace space, RankedEntry entry) {
        return config.isTrained()
                || !new NeighborLabeler(reader, space, false)
                        .labelNeighbors(entry, InitialNeighbors.EMPTY)
                        .equals(entry);
    }

    /** Returns the dictionary's evidence about {@code candidates}, or null if the configuration does not use it. */
    public @Nullable DictionaryEvidence findDictionaryEvidence(CandidateList candidates, ConceptSpace space) {
        return config.usesDictionary() ? new DictionaryEvidence(candidates, space) : null;
    }

    /**
     * Returns up to {@code limit} neighbors for a part of a word's contexts, such as those of one sense, or none if the
     * word is not indexed. They are reranked without the classifier and the dictionary, which have data only for whole
     * words. Decisions remove and correct neighbors, but add none.
     */
    public List<Word> rankSubprofile(IndexReader reader, CurationRules rules, Profile subprofile, int limit) {
        IndexedWord substitute = reader.createSubstitute(subprofile);
        if (substitute == null) {
            return List.of();
        }
        InitialNeighbors neighbors = searcher.search(
                reader,
                substitute,
                Math.max(limit, SUBPROFILE_DEPTH),
                neighbor -> !rules.isBlocked(neighbor.getWord()));
        RankedEntry ranked =
                subprofileReranker.rerank(new CandidateList(reader, resources, substitute, neighbors), null);
        return new CurationOverlay(rules, reader)
                .filterNeighbors(ranked)
                .limit(limit)
                .toList();
    }

    /** Returns the effect of each feature on each candidate of the word {@code id}; empty if it has no profile. */
    public List<FeatureContributions> computeContributions(IndexReader reader, ConceptSpace space, long id) {
        IndexedWord entry = reader.findWord(id);
        if (entry == null) {
            return List.of();
        }
        CandidateList candidates = createCandidates(reader, entry);
        return reranker.computeContributions(candidates, findDictionaryEvidence(candidates, space));
    }

    /** Returns the published initial neighbors of {@code entry}, for ranking by any {@link Reranker}. */
    public CandidateList createCandidates(IndexReader reader, IndexedWord entry) {
        return new CandidateList(reader, resources, entry, reader.getInitialNeighbors(entry.getId()));
    }
}
