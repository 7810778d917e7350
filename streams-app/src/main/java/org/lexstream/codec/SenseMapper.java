package org.lexstream.codec;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Origin;
import org.lexstream.avro.WordVector;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.text.Word;

/** Maps the Avro records of definitions and vectors to and from the core types. */
public final class SenseMapper {
    private SenseMapper() {}

    /** Converts {@code definition}, or throws {@link BadInputException} if its lemma is empty or too long. */
    public static DictionarySense toSense(Definition definition) {
        Word word = EntryMapper.toWord(Word.normalize(definition.getLemma()), definition.getPos());
        if (word.lemma().isEmpty()) {
            throw new BadInputException("the definition's lemma is empty");
        }
        InputLimits.checkSize("the lemma", word.lemma().length(), InputLimits.MAX_TOKEN_BYTES, "characters");
        return new DictionarySense(
                word,
                definition.getNumber(),
                definition.getGloss(),
                definition.getSynonyms(),
                definition.getAntonyms(),
                definition.getLinks(),
                definition.getTags());
    }

    /** Returns the Avro record of {@code vector} with version 0; the publisher assigns the version. */
    public static WordVector toWordVector(Word word, ConceptVector vector, Origin origin, ConceptInventory inventory) {
        List<Integer> concepts = new ArrayList<>(vector.size());
        List<Float> weights = new ArrayList<>(vector.size());
        for (int i = 0; i < vector.size(); i++) {
            concepts.add(vector.getConceptAt(i));
            weights.add(vector.getWeightAt(i));
        }
        return new WordVector(
                word.lemma(), EntryMapper.toPos(word.pos()), concepts, weights, origin, inventory.version(), 0L);
    }

    public static ConceptVector toConceptVector(WordVector record) {
        char[] concepts = new char[record.getConcepts().size()];
        float[] weights = new float[concepts.length];
        for (int i = 0; i < concepts.length; i++) {
            concepts[i] = (char) record.getConcepts().get(i).intValue();
            weights[i] = record.getWeights().get(i);
        }
        return new ConceptVector(concepts, weights);
    }
}
