package org.lexstream.trends;

/** The relation of a context to a word. A context id packs a type and a lemma id, and is valid within one report. */
enum ContextType {
    PREVIOUS_TOKEN(0),
    NEXT_TOKEN(1),
    /** A content word in the window. */
    NEARBY_WORD(2),
    /** The word's own class, with its code in place of a lemma id. */
    WORD_CLASS(3);

    /** All values in order of code. */
    private static final ContextType[] ALL = values();

    private final int code;

    ContextType(int code) {
        this.code = code;
    }

    /** Returns the exclusive upper bound of the context ids for lemma ids below {@code lemmaCount}. */
    static int countContexts(int lemmaCount) {
        return ALL.length * lemmaCount;
    }

    int encodeContext(int lemmaId) {
        return ALL.length * lemmaId + code;
    }

    static ContextType decodeType(int contextId) {
        return ALL[contextId % ALL.length];
    }

    static int decodeLemmaId(int contextId) {
        return contextId / ALL.length;
    }
}
