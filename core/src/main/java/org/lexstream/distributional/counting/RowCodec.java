package org.lexstream.distributional.counting;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.ChunkedLogStore;
import org.lexstream.io.LiteralTable;
import org.lexstream.io.LogChunkKey;
import org.lexstream.io.StateTable;

/**
 * Converts the rows of one task between the indexes of a {@link Vocabulary} on the heap and stored deltas.
 *
 * <pre>
 * delta = section(body) labelLiterals lemmaLiterals      see {@link CooccurrenceRow} and {@link LiteralTable}
 * </pre>
 *
 * The vocabulary holds the two {@link SymbolDictionary}s and the literals that were read recently, so its size is
 * bounded whatever the corpus contains. Not thread-safe.
 */
final class RowCodec {
    private static final int LABEL_LOG = 0;
    private static final int LEMMA_LOG = 1;
    private static final int MAX_LABEL_CODES = 1 << 10;
    private static final int MAX_LEMMA_CODES = 1 << 16;
    private static final int MAX_CACHED_LITERALS = 50_000;

    /** One stored delta. Both sources share the bytes of its log, and are never advanced. */
    record StoredDelta(ByteSource body, ByteSource literals) {
        static StoredDelta read(ByteSource in) {
            ByteSource body = in.readSection();
            int start = in.position();
            LiteralTable.skip(in);
            LiteralTable.skip(in);
            return new StoredDelta(body, new ByteSource(in.array(), start, in.position()));
        }
    }

    /** Records the codes that pass through it, and maps each to itself. */
    private static final class UsedCodes extends SymbolMapping {
        final BitSet labels = new BitSet();
        final BitSet lemmas = new BitSet();

        @Override
        public int mapLemma(int lemma) {
            lemmas.set(lemma);
            return lemma;
        }

        @Override
        public int mapLabel(int label) {
            labels.set(label);
            return label;
        }
    }

    private final class Encoder extends SymbolMapping {
        @Override
        public int mapLemma(int lemma) {
            return lemmas.encodeSymbol(lemma);
        }

        @Override
        public int mapLabel(int label) {
            return labels.encodeSymbol(label);
        }
    }

    private final class Decoder extends SymbolMapping {
        private final int[] labelLiterals;
        private final int[] lemmaLiterals;

        Decoder(ByteSource literals) {
            labelLiterals = LiteralTable.read(literals, vocabulary.getLabels());
            lemmaLiterals = LiteralTable.read(literals, vocabulary.getLemmas());
        }

        @Override
        public int mapLemma(int lemma) {
            return lemmas.decodeSymbol(lemma, lemmaLiterals);
        }

        @Override
        public int mapLabel(int label) {
            return labels.decodeSymbol(label, labelLiterals);
        }
    }

    private final ChunkedLogStore logs;
    private final Encoder encoder = new Encoder();
    private final ByteSink bodyBuffer = new ByteSink();
    private Vocabulary vocabulary;
    private SymbolDictionary labels;
    private SymbolDictionary lemmas;

    /** Null unless a sweep is running. */
    private @Nullable UsedCodes usedCodes;

    RowCodec(StateTable<LogChunkKey, byte[]> table, int partition) {
        logs = new ChunkedLogStore(table, partition, 2);
        loadDictionaries();
    }

    private void loadDictionaries() {
        vocabulary = new Vocabulary();
        labels = new SymbolDictionary(logs, LABEL_LOG, MAX_LABEL_CODES, vocabulary.getLabels());
        lemmas = new SymbolDictionary(logs, LEMMA_LOG, MAX_LEMMA_CODES, vocabulary.getLemmas());
    }

    /** Returns the vocabulary of decoded rows. It is replaced whenever the literals are evicted. */
    Vocabulary getVocabulary() {
        return vocabulary;
    }

    /** Appends {@code row} to {@code out} as one delta. {@link #save} must be called before the next commit. */
    void writeDelta(CooccurrenceRow row, ByteSink out) {
        row.write(encoder, bodyBuffer.clear());
        out.writeSection(bodyBuffer);
        labels.writeLiterals(out);
        lemmas.writeLiterals(out);
        markCodes(new ByteSource(bodyBuffer.array(), 0, bodyBuffer.size()));
    }

    /** Returns the mapping from the codes of {@code delta} to the vocabulary. */
    SymbolMapping createDecoder(StoredDelta delta) {
        return new Decoder(delta.literals.duplicate());
    }

    void save() {
        labels.save();
        lemmas.save();
    }

    /** Evicts the literals if there are many. No decoded row may be in use. */
    void trimLiterals() {
        if (labels.getLiteralCount() + lemmas.getLiteralCount() > MAX_CACHED_LITERALS) {
            evictLiterals();
        }
    }

    /** Replaces the vocabulary with one of only the dictionaries. No decoded row may be in use. */
    void evictLiterals() {
        save();
        loadDictionaries();
    }

    /** Starts to record which codes are in use. Every stored delta must then be passed to {@link #markCodes}. */
    void startSweep() {
        usedCodes = new UsedCodes();
    }

    /** Records the codes of a delta's {@code body} if a sweep is running. */
    void markCodes(ByteSource body) {
        if (usedCodes != null) {
            CooccurrenceRow.visitSymbols(body, usedCodes);
        }
    }

    /** Deletes the symbols that no delta uses if a sweep is running, and evicts the literals. */
    void finishSweep() {
        save();
        if (usedCodes != null) {
            labels.retainCodes(usedCodes.labels);
            lemmas.retainCodes(usedCodes.lemmas);
            usedCodes = null;
        }
        loadDictionaries();
    }
}
