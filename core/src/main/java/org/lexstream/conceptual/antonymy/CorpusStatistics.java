package org.lexstream.conceptual.antonymy;

import java.util.List;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.text.Word;

/** The corpus data that {@link ConceptQueries} combines with the dictionary. */
public interface CorpusStatistics {
    /** The statistics of a lexicon with no entries. */
    CorpusStatistics EMPTY = new CorpusStatistics() {
        @Override
        public long getFrequency(Word word) {
            return 0;
        }

        @Override
        public List<Word> getNeighbors(Word word) {
            return List.of();
        }

        @Override
        public ConceptVector getPublishedVector(Word word) {
            return ConceptVector.NULL;
        }
    };

    /** Returns the corpus frequency of {@code word}, or 0 if it is not an entry. */
    long getFrequency(Word word);

    /** Returns the distributional neighbors of {@code word}, best first, or an empty list. */
    List<Word> getNeighbors(Word word);

    /** Returns the vector of {@code word} as the corpus uses it, or {@link ConceptVector#NULL}. */
    ConceptVector getPublishedVector(Word word);

    /** Returns whether that vector comes mainly from other words, and not from the definitions of {@code word}. */
    default boolean isVectorDerived(Word word) {
        return false;
    }
}
