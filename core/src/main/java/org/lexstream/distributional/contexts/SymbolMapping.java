package org.lexstream.distributional.contexts;

/** Translates the indexes of lemmas and labels from one numbering, such as a {@link Vocabulary}, to another. It is a class because calls through an interface are slower. */
public abstract class SymbolMapping {
    public abstract int mapLemma(int lemma);

    public abstract int mapLabel(int label);
}
