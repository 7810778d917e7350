package org.lexstream.concordance.index;

/** Receives the collocates of an occurrence. */
public interface CollocateVisitor {
    /** The collocate precedes the occurrence. */
    int FLAG_BEFORE = 1;

    /** The form of the collocate differs from its lemma. */
    int FLAG_INFLECTED = 2;

    /** {@code key} is one of the {@link IndexKeys}, and {@code lemmaHash} is the same for the lemma in any class. */
    void visitCollocate(Relation relation, long key, long lemmaHash, int flags);
}
