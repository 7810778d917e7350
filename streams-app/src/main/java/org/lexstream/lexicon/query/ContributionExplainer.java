package org.lexstream.lexicon.query;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.FeatureContributions;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Reports how much each ranking feature moves each neighbor of a word. Contributions are not stored, so they are
 * recomputed from the current neighbor index. Thread-safe.
 */
public final class ContributionExplainer {
    private final WordLookup words;
    private final ReplicaViews views;
    private final Supplier<ConceptSpace> conceptSpace;

    public ContributionExplainer(WordLookup words, ReplicaViews views, Supplier<ConceptSpace> conceptSpace) {
        this.conceptSpace = conceptSpace;
        this.words = words;
        this.views = views;
    }

    /**
     * Returns the contributions for the entry whose lemma is {@code text}, or else for the most likely entry. The result
     * is empty if there is no entry.
     */
    public List<FeatureContributions> computeContributions(String text, @Nullable WordClass pos) {
        return words.findEntries(text, pos).entries().stream()
                .min(Comparator.comparing(entry -> !entry.getLemma().equals(text)))
                .map(entry -> computeContributions(EntryMapper.toWord(entry.getLemma(), entry.getPos())))
                .orElse(List.of());
    }

    private List<FeatureContributions> computeContributions(Word word) {
        EntryRanker ranker = new EntryRanker(views.getSettings().getMethodConfig());
        ConceptSpace space = conceptSpace.get();
        try (IndexReader reader = views.getIndex().openReader()) {
            return ranker.computeContributions(reader, space, word.computeId());
        }
    }
}
