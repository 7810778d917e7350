package org.lexstream.distributional.contexts;

/**
 * Packs an occurrence of a word or term in a {@link TokenBuffer} into a long, so that millions fit in one array. From
 * the highest bits: the sentence index (26), the first token (30), the token count (4) and the shape (4). Spans are
 * never stored.
 */
public final class Span {
    private static final int FIELD_MASK = 15;
    private static final int LENGTH_SHIFT = 4;
    private static final int START_SHIFT = 8;
    private static final int SENTENCE_SHIFT = 38;
    private static final int START_MASK = (1 << (SENTENCE_SHIFT - START_SHIFT)) - 1;
    private static final Shape[] SHAPES = Shape.values();

    static final int MAX_TOKENS = FIELD_MASK;

    /** The pattern that a span matches. */
    enum Shape {
        /** One token. */
        WORD,
        /** One token of a hyphenated word that the tokenizer split. */
        HYPHEN_PART,
        /** All tokens of such a word. */
        HYPHENATED,
        /** One token of a name, or a title before one. */
        NAME_PART,
        /** A name of several words. */
        NAME,
        /** Such a name inside a longer one. */
        INNER_NAME,
        /** A verb and its particle, with the tokens between them. */
        PHRASAL_VERB,
        /** The tokens of a term that a maintainer declared. */
        DECLARED,
        /** A modifier followed by a noun. */
        HEAD_LAST,
        /** A noun followed by an adjective, or by a preposition and a noun. */
        HEAD_FIRST
    }

    private Span() {}

    static long of(int sentence, int start, int length, Shape shape) {
        return (long) sentence << SENTENCE_SHIFT
                | (long) start << START_SHIFT
                | (long) length << LENGTH_SHIFT
                | shape.ordinal();
    }

    public static int getSentence(long span) {
        return (int) (span >>> SENTENCE_SHIFT);
    }

    static int getStart(long span) {
        return (int) (span >>> START_SHIFT) & START_MASK;
    }

    /** Returns the index after the last token. */
    static int getEnd(long span) {
        return getStart(span) + ((int) (span >>> LENGTH_SHIFT) & FIELD_MASK);
    }

    static Shape getShape(long span) {
        return SHAPES[(int) span & FIELD_MASK];
    }

    static int getHead(long span) {
        Shape shape = getShape(span);
        return shape == Shape.HEAD_FIRST || shape == Shape.PHRASAL_VERB ? getStart(span) : getEnd(span) - 1;
    }
}
