package org.lexstream.lexicon.export;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lexstream.codec.EntryMapper;
import org.lexstream.codec.SenseMapper;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;

/**
 * Writes the published conceptual vectors in the text format of word2vec. A key is {@code lemma|POS}, with underscores
 * for spaces. If two lemmas give the same key, only the first is written.
 */
final class Word2VecExporter {
    private Word2VecExporter() {}

    static void write(LexiconView view, Writer out) throws IOException {
        ConceptInventory inventory = ConceptSpaces.loadInventory(view.getSettings(), view.getReplica());
        int dimensionCount = inventory.getDimensionCount();
        // The header contains the row count, so all vectors are read first.
        Map<String, ConceptVector> vectors = readVectors(view, inventory.version());
        out.write(vectors.size() + " " + dimensionCount + "\n");
        for (Map.Entry<String, ConceptVector> vector : vectors.entrySet()) {
            StringBuilder row = new StringBuilder(vector.getKey());
            for (float weight : vector.getValue().toDenseArray(dimensionCount)) {
                row.append(' ').append(weight == 0 ? "0" : Float.toString(weight));
            }
            out.append(row.append('\n'));
        }
    }

    static String formatKey(Word word) {
        return Keys.entry(word.lemma().replace(' ', '_'), EntryMapper.toPos(word.pos()));
    }

    private static Map<String, ConceptVector> readVectors(LexiconView view, String inventoryVersion) {
        Map<String, ConceptVector> vectors = new LinkedHashMap<>();
        view.getReplica().getTable(Tables.VECTORS).forEach((_, vector) -> {
            if (!vector.getInventory().equals(inventoryVersion)) {
                throw new BadInputException(
                        "the published vectors use inventory version %s, but the current version is %s; run: lexstream refresh"
                                .formatted(vector.getInventory(), inventoryVersion));
            }
            String key = formatKey(EntryMapper.toWord(vector.getLemma(), vector.getPos()));
            vectors.putIfAbsent(key, SenseMapper.toConceptVector(vector));
        });
        return vectors;
    }
}
