package org.lexstream.distributional.counting;

import org.lexstream.distributional.contexts.LiteralMapping;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.LiteralTable;

/**
 * The row deltas that one batch of sentences causes in one word task, in order of {@link WordPartitioner#getSortKey}.
 * It contains the text of every symbol that it uses, so tasks share no numbering.
 *
 * <pre>
 * batch = labelLiterals lemmaLiterals (count sentenceCount changeCount section(body))*
 * </pre>
 */
final class WordDeltaBatch {
    private WordDeltaBatch() {}

    /**
     * The change in one word's frequency.
     *
     * @param count the occurrences added minus those removed
     * @param sentenceCount the same for the sentences that contain the word
     * @param changeCount the occurrences added or removed, and the samples that cite another document
     */
    record FrequencyDelta(long count, long sentenceCount, long changeCount) {
        FrequencyDelta plus(FrequencyDelta other) {
            return new FrequencyDelta(
                    count + other.count, sentenceCount + other.sentenceCount, changeCount + other.changeCount);
        }
    }

    /** Encodes batches of rows that use one vocabulary. */
    static final class Writer {
        private final LiteralMapping mapping;
        private final ByteSink deltas = new ByteSink();
        private final ByteSink bodyBuffer = new ByteSink();

        Writer(Vocabulary vocabulary) {
            mapping = vocabulary.getLiteralMapping();
        }

        void addDelta(FrequencyDelta frequency, CooccurrenceRow row) {
            row.write(mapping, bodyBuffer.clear());
            deltas.writeZigZag(frequency.count)
                    .writeZigZag(frequency.sentenceCount)
                    .writeVarint(frequency.changeCount)
                    .writeSection(bodyBuffer);
        }

        boolean isEmpty() {
            return deltas.size() == 0;
        }

        /** Appends the batch to {@code out}, and starts the next one. */
        void writeAndClear(ByteSink out) {
            mapping.writeAndClear(out).writeBytes(deltas);
            deltas.clear();
        }
    }

    /** One word's delta, with the mapping of its batch. */
    record WordDelta(long wordId, FrequencyDelta frequency, ByteSource body, SymbolMapping mapping) {}

    /** Decodes one batch, and maps its indexes to a vocabulary. */
    static final class Reader extends SymbolMapping {
        private final ByteSource in;
        private final int[] labels;
        private final int[] lemmas;

        /** Adds the symbols of the batch {@code in} to {@code vocabulary}. */
        Reader(ByteSource in, Vocabulary vocabulary) {
            this.in = in;
            labels = LiteralTable.read(in, vocabulary.getLabels());
            lemmas = LiteralTable.read(in, vocabulary.getLemmas());
        }

        boolean hasNext() {
            return in.hasRemaining();
        }

        WordDelta readNext() {
            FrequencyDelta frequency = new FrequencyDelta(in.readZigZag(), in.readZigZag(), in.readVarlong());
            ByteSource body = in.readSection();
            return new WordDelta(CooccurrenceRow.readWordId(body), frequency, body, this);
        }

        @Override
        public int mapLemma(int lemma) {
            return lemmas[lemma];
        }

        @Override
        public int mapLabel(int label) {
            return labels[label];
        }
    }
}
