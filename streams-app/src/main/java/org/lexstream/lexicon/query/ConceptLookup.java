package org.lexstream.lexicon.query;

import java.util.List;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Origin;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.SenseMapper;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.antonymy.CorpusStatistics;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Supplies the concept queries with the frequencies, neighbors and published vectors of a lexicon. Thread-safe. */
public final class ConceptLookup implements CorpusStatistics {
    private final LexiconView view;
    private final String inventoryVersion;

    private ConceptLookup(LexiconView view, String inventoryVersion) {
        this.view = view;
        this.inventoryVersion = inventoryVersion;
    }

    public static ConceptQueries createQueries(LexiconView view, ConceptSpace space) {
        return new ConceptQueries(
                space, new ConceptLookup(view, space.getInventory().version()));
    }

    @Override
    public long getFrequency(Word word) {
        return view.findEntry(word).map(Entry::getFrequency).orElse(0L);
    }

    @Override
    public List<Word> getNeighbors(Word word) {
        return view.findNeighborLemmas(word).stream()
                .map(lemma -> new Word(lemma, word.pos()))
                .toList();
    }

    @Override
    public boolean isVectorDerived(Word word) {
        return view.getReplica()
                .getTable(Tables.VECTORS)
                .find(word)
                .filter(vector -> vector.getOrigin() == Origin.NEIGHBORS)
                .isPresent();
    }

    /** Ignores a vector that was published for another version of the inventory. */
    @Override
    public ConceptVector getPublishedVector(Word word) {
        WordVector vector = view.getReplica().getTable(Tables.VECTORS).get(word);
        if (vector == null || !vector.getInventory().equals(inventoryVersion)) {
            return ConceptVector.NULL;
        }
        return SenseMapper.toConceptVector(vector);
    }
}
