package org.lexstream.ranking;

import java.util.List;
import java.util.Map;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.text.Word;

/**
 * A word with its neighbors in final order. Immutable.
 *
 * @param frequency the number of occurrences in distinct sentences
 * @param forms the attested forms, most frequent first
 * @param confidence the expected precision of the first neighbors, from 0 to 1
 */
public record RankedEntry(
        Word word, long frequency, List<Profile.FormCount> forms, float confidence, List<RankedNeighbor> neighbors) {
    public RankedEntry {
        forms = List.copyOf(forms);
        neighbors = List.copyOf(neighbors);
    }

    public List<String> getNeighborLemmas() {
        return neighbors.stream().map(neighbor -> neighbor.word().lemma()).toList();
    }

    /**
     * Returns whether the first {@link PublishedEntryState#TOP_COUNT} neighbors have the same order and relations in
     * {@code other}. Between full refreshes, other differences are too small to publish.
     */
    public boolean hasSameTopNeighbors(RankedEntry other) {
        return getTopRelations().equals(other.getTopRelations());
    }

    RankedEntry withNeighbors(List<RankedNeighbor> newNeighbors) {
        return new RankedEntry(word, frequency, forms, confidence, newNeighbors);
    }

    private List<Map.Entry<Word, LexicalRelation>> getTopRelations() {
        return neighbors.stream()
                .limit(PublishedEntryState.TOP_COUNT)
                .map(neighbor -> Map.entry(neighbor.word(), neighbor.label().relation()))
                .toList();
    }
}
