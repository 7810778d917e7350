package org.lexstream.lexicon.export;

import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.lexstream.distributional.embeddings.EmbeddingBuilder;
import org.lexstream.distributional.embeddings.SparseVector;
import org.lexstream.distributional.neighbors.SearchConfig;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ProfileReader;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Writes dense vectors of all entries in the text format of word2vec, the most frequent entry first. */
final class EmbeddingExporter {
    private static final SparseVector NO_CONTEXTS = new SparseVector(new long[0], new float[0]);

    private EmbeddingExporter() {}

    static void write(LexiconView view, Writer out) throws IOException {
        List<Word> words = listWords(view);
        ProfileReader profiles = new ProfileReader(view);
        SearchConfig config = view.getSettings().getMethodConfig().search();
        float[][] vectors = EmbeddingBuilder.computeEmbeddings(
                words,
                // Live input can remove a profile during the export.
                word -> profiles.decodeProfile(
                                word, (profile, vocabulary) -> SparseVector.ofProfile(profile, vocabulary, config))
                        .orElse(NO_CONTEXTS),
                profiles::readInitialNeighbors);
        out.write(words.size() + " " + EmbeddingBuilder.getDimensionCount(words.size()) + "\n");
        for (int index = 0; index < vectors.length; index++) {
            StringBuilder row = new StringBuilder(Word2VecExporter.formatKey(words.get(index)));
            for (float value : vectors[index]) {
                TsvFormatter.appendDecimal(row.append(' '), value);
            }
            out.append(row.append('\n'));
        }
    }

    /** Returns the words with an entry and a profile. Of two with the same key, only the more frequent is included. */
    private static List<Word> listWords(LexiconView view) {
        Map<Word, Long> frequencies = new TreeMap<>();
        view.getReplica()
                .getTable(Tables.ENTRIES.withRawValues())
                .forEach((word, _) ->
                        view.findProfile(word).ifPresent(profile -> frequencies.put(word, profile.frequency())));
        Set<String> keys = new HashSet<>();
        return frequencies.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .filter(word -> keys.add(Word2VecExporter.formatKey(word)))
                .toList();
    }
}
