package org.lexstream.ranking;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;

/**
 * The conceptual vector to publish for a word.
 *
 * @param isFromDictionary whether it comes mainly from the word's own definitions; otherwise it is derived from the corpus
 */
public record EntryVector(ConceptVector vector, boolean isFromDictionary) {
    private static final double MIN_UNCHANGED_COSINE = 0.995;

    /**
     * Returns the vector of {@code word}, or empty if it has none, or is neither an entry nor defined by a user.
     *
     * @param neighbors the word's initial neighbors; empty if it has no entry
     * @param followsCorpus whether the {@link CorpusVectorBuilder} computes the vector of an entry
     */
    public static Optional<EntryVector> compute(
            IndexReader reader, ConceptSpace space, Word word, InitialNeighbors neighbors, boolean followsCorpus) {
        if (neighbors.size() == 0 && !space.getDefinedWords().contains(word)) {
            return Optional.empty();
        }
        IndexedWord indexed = followsCorpus && neighbors.size() > 0 ? reader.findWord(word.computeId()) : null;
        Headword headword = space.findHeadword(word);
        EntryVector result;
        if (indexed != null) {
            result = new CorpusVectorBuilder(reader, space).buildVector(indexed, neighbors);
        } else if (headword != null && !headword.vector().isNull()) {
            result = new EntryVector(headword.vector(), true);
        } else {
            result = new EntryVector(space.deriveFromNeighbors(resolveNeighbors(reader, neighbors)), false);
        }
        return result.vector().isNull() ? Optional.empty() : Optional.of(result);
    }

    private static List<ConceptSpace.WeightedNeighbor> resolveNeighbors(
            IndexReader reader, InitialNeighbors neighbors) {
        List<ConceptSpace.WeightedNeighbor> resolved = new ArrayList<>();
        for (int i = 0; i < Math.min(neighbors.size(), ConceptSpace.NEIGHBORS_USED); i++) {
            IndexedWord neighbor = reader.findWord(neighbors.wordIds()[i]);
            if (neighbor != null) {
                resolved.add(new ConceptSpace.WeightedNeighbor(
                        neighbor.getWord(), neighbors.cosines()[i]));
            }
        }
        return resolved;
    }

    /** Returns whether both vectors have the same origin and differ too little to publish between full refreshes. */
    public boolean isNearlyEqualTo(EntryVector other) {
        return isFromDictionary == other.isFromDictionary && vector.cosine(other.vector) > MIN_UNCHANGED_COSINE;
    }
}
