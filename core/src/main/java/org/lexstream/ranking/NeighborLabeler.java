package org.lexstream.ranking;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.conceptual.antonymy.RelationClassifier;
import org.lexstream.conceptual.antonymy.RelationLabel;
import org.lexstream.conceptual.antonymy.RelationVerifier;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.ranking.features.EntryDefinition;

/**
 * Labels the neighbors of an entry from the dictionary and from the ranks that the two words give each other.
 *
 * @param verifiesSenses whether a label must also pass the {@link RelationVerifier}
 */
record NeighborLabeler(IndexReader reader, ConceptSpace space, boolean verifiesSenses) {
    /** Returns {@code entry}, which was ranked from {@code initialNeighbors}, with every neighbor's label replaced. */
    RankedEntry labelNeighbors(RankedEntry entry, InitialNeighbors initialNeighbors) {
        long entryId = entry.word().computeId();
        Headword headword = space.findHeadword(entryId);
        RelationVerifier verifier = new RelationVerifier(space);
        RelationClassifier classifier = null;
        List<RankedNeighbor> labeled = new ArrayList<>(entry.neighbors().size());
        for (RankedNeighbor neighbor : entry.neighbors()) {
            RelationLabel label = RelationLabel.RELATED;
            if (!verifiesSenses
                    || verifier.mayKeepLabel(entry.word(), headword, neighbor.word(), neighbor.initialRank())) {
                classifier = classifier == null ? new RelationClassifier(space, entry.word()) : classifier;
                label = classifier.classifyNeighbor(
                        neighbor.word(), neighbor.initialRank(), findReverseRank(entryId, neighbor));
            }
            if (verifiesSenses && label != RelationLabel.RELATED) {
                IndexedWord other =
                        requireNonNull(reader.findWord(neighbor.word().computeId()));
                label = verifier.verifyLabel(
                        label,
                        EntryDefinition.weightSenses(space, requireNonNull(reader.findWord(entryId)), initialNeighbors),
                        EntryDefinition.weightSenses(space, other, other.getInitialNeighbors()),
                        neighbor.initialRank());
            }
            labeled.add(neighbor.withLabel(toNeighborLabel(label)));
        }
        return entry.withNeighbors(labeled);
    }

    /** Returns the entry's initial rank in the neighbor's list, or 0 if either rank is too high to matter. */
    private int findReverseRank(long entryId, RankedNeighbor neighbor) {
        if (neighbor.initialRank() > RelationClassifier.MAX_MUTUAL_RANK) {
            return 0;
        }
        return reader.getInitialNeighbors(neighbor.word().computeId())
                .findRank(entryId, RelationClassifier.MAX_MUTUAL_RANK);
    }

    private static NeighborLabel toNeighborLabel(RelationLabel label) {
        return switch (label) {
            case RELATED -> NeighborLabel.RELATED;
            case SYNONYM -> new NeighborLabel(LexicalRelation.SYNONYM, false);
            case SAFE_SYNONYM -> new NeighborLabel(LexicalRelation.SYNONYM, true);
            case ANTONYM -> new NeighborLabel(LexicalRelation.ANTONYM, false);
        };
    }
}
