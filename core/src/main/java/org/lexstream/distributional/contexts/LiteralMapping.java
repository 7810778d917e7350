package org.lexstream.distributional.contexts;

import org.lexstream.io.ByteSink;
import org.lexstream.io.LiteralTable;

/**
 * Numbers the symbols of a {@link Vocabulary} that one record uses, in order of first use, with no hashing. An instance
 * is reused for many records. Not thread-safe.
 */
public final class LiteralMapping extends SymbolMapping {
    private final LiteralTable labels;
    private final LiteralTable lemmas;

    LiteralMapping(Vocabulary vocabulary) {
        labels = new LiteralTable(vocabulary.getLabels());
        lemmas = new LiteralTable(vocabulary.getLemmas());
    }

    @Override
    public int mapLemma(int lemma) {
        return lemmas.internSymbol(lemma);
    }

    @Override
    public int mapLabel(int label) {
        return labels.internSymbol(label);
    }

    /** Writes the labels and then the lemmas, as {@link Vocabulary#read} expects, and starts the next record. */
    public ByteSink writeAndClear(ByteSink out) {
        labels.writeAndClear(out);
        lemmas.writeAndClear(out);
        return out;
    }
}
