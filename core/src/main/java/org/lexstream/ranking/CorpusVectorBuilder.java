package org.lexstream.ranking;

import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.distributional.neighbors.Collocates;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.ranking.features.EntryDefinition;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Builds the conceptual vector of an entry as the corpus uses it: its weighted senses, and a vector derived from the corpus
 * to the extent that no sense is relevant. Only dictionary vectors are read, so the results never depend on each other,
 * and no ranking reads them. Valid while the reader is open. Not thread-safe.
 */
final class CorpusVectorBuilder {
    /** A name's definitions are irrelevant up to the first cosine with its collocates, and most relevant from the second. */
    private static final double MAX_UNRELATED_COSINE = 0.12;

    private static final double MIN_RELATED_COSINE = 0.3;

    /** The gloss of a name is uninformative, so it makes up at most half of the vector. */
    private static final double MAX_NAME_RELEVANCE = 0.5;

    private final IndexReader reader;
    private final ConceptSpace space;
    private final int dimensionCount;
    private final VectorAccumulator accumulator;

    CorpusVectorBuilder(IndexReader reader, ConceptSpace space) {
        this.reader = reader;
        this.space = space;
        dimensionCount = space.getInventory().getDimensionCount();
        accumulator = new VectorAccumulator(dimensionCount);
    }

    EntryVector buildVector(IndexedWord entry, InitialNeighbors neighbors) {
        WeightedHeadword definition = EntryDefinition.weightSenses(space, entry, neighbors);
        ConceptVector defined = definition == null ? ConceptVector.NULL : definition.computeVector(dimensionCount);
        double relevance = definition == null || defined.isNull() ? 0 : definition.relevance();
        // The neighbors of a name are names, whose definitions mostly describe other bearers. Its collocates are
        // reliable.
        boolean isName =
                entry.getWord().pos() == WordClass.PROPN && !(relevance > 0 && space.isUserDefined(entry.getId()));
        ConceptVector derived = isName ? deriveFromCollocates(entry.getCollocates()) : ConceptVector.NULL;
        if (!derived.isNull()) {
            relevance = MAX_NAME_RELEVANCE
                    * Math.clamp(
                            (defined.cosine(derived) - MAX_UNRELATED_COSINE)
                                    / (MIN_RELATED_COSINE - MAX_UNRELATED_COSINE),
                            0,
                            1);
        } else if (relevance < 1) {
            derived = deriveFromNeighbors(neighbors);
        }
        if (relevance == 1 || derived.isNull()) {
            return new EntryVector(defined, true);
        }
        return new EntryVector(
                accumulator.add(defined, relevance).add(derived, 1 - relevance).drainPruned(),
                relevance >= MAX_NAME_RELEVANCE);
    }

    /** Weights each neighbor's senses by cosine / sqrt(rank), and by their relevance. */
    private ConceptVector deriveFromNeighbors(InitialNeighbors neighbors) {
        for (int i = 0; i < Math.min(neighbors.size(), ConceptSpace.NEIGHBORS_USED); i++) {
            IndexedWord neighbor = reader.findWord(neighbors.wordIds()[i]);
            WeightedHeadword definition = neighbor == null
                    ? null
                    : EntryDefinition.weightSenses(space, neighbor, neighbor.getInitialNeighbors());
            if (definition != null) {
                double weight = definition.relevance() * neighbors.cosines()[i] / Math.sqrt(i + 1.0);
                definition.addSensesTo(accumulator, weight);
            }
        }
        return accumulator.drainPruned();
    }

    /** Sums the main concepts of the collocates that are nouns. Frequent ones get more weight, as rare ones are noise. */
    private ConceptVector deriveFromCollocates(Collocates collocates) {
        for (int i = 0; i < collocates.lemmaHashes().length; i++) {
            IndexedWord noun = reader.findWord(Word.computeId(collocates.lemmaHashes()[i], WordClass.NOUN));
            Headword headword = noun == null ? null : space.findHeadword(noun.getId());
            if (noun != null && headword != null) {
                double weight = collocates.strengths()[i] * noun.getLogFrequency() * noun.getLogFrequency();
                ConceptVector vector = headword.vector();
                for (int j = 0; j < vector.size(); j++) {
                    accumulator.add(vector.getConceptAt(j), weight * vector.getWeightAt(j) * vector.getWeightAt(j));
                }
            }
        }
        return accumulator.drainPruned();
    }
}
