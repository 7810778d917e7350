package org.lexstream.concordance.index;

import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.text.Upos;

/**
 * Rates how well a sentence serves as a dictionary example. A rating depends on the sentence alone, and is stored in the
 * index. Each criterion outweighs all later ones together.
 */
public final class SentenceQuality {
    /** The weight of the last criterion that a caller's own preferences should not override. */
    public static final int LENGTH_WEIGHT = 16;

    static final int MAX_QUALITY = 63;

    /** Marks the rating of a sentence of prose, whole or not. */
    static final int FLAG_PROSE = MAX_QUALITY + 1;

    /** The number of low bits that {@link #computeTypeFlags} uses. */
    static final int TYPE_FLAG_BITS = 5;

    private static final int TYPE_QUOTATION_MARK = 1;
    private static final int TYPE_MARKUP = 2;
    private static final int TYPE_CAPITALIZED = 4;
    private static final int TYPE_VERB = 8;
    private static final int TYPE_NON_PROSE = 16;

    static final int WHOLE_PROSE_WEIGHT = 32;

    /** The lowest quality of a whole sentence of prose that has the preferred length. */
    public static final int MIN_READABLE_QUALITY = WHOLE_PROSE_WEIGHT + LENGTH_WEIGHT;

    private static final int MIN_WORDS = 10;
    private static final int MAX_WORDS = 25;

    /** Sentences this close to the preferred length are the next best. */
    private static final int LENGTH_TOLERANCE = 6;

    private static final String TERMINATORS = ".!?。";
    private static final String QUOTATION_MARKS = "\"“”„«»";
    private static final String MARKUP_CHARACTERS = "[]{}<>|@#*_/\\•©=()…";

    private int wordCount;
    private int nonProseCount;
    private int capitalizedCount;
    private int quotationMarkCount;

    /** The union of the flags of all tokens. */
    private int flags;

    private SentenceQuality() {}

    /** Returns the properties of {@code token} that depend on its type alone. */
    static int computeTypeFlags(SentenceAnalyzer tokens, int token) {
        Upos upos = tokens.getUpos(token);
        String form = tokens.getForm(token);
        boolean isMarkup = MARKUP_CHARACTERS.indexOf(form.charAt(0)) >= 0 || form.startsWith("..");
        boolean isCapitalized = upos != Upos.PROPN && upos != Upos.NOUN && Character.isUpperCase(form.charAt(0));
        return (isQuotationMark(tokens, token) ? TYPE_QUOTATION_MARK : 0)
                | (isMarkup ? TYPE_MARKUP : 0)
                | (isCapitalized ? TYPE_CAPITALIZED : 0)
                | switch (upos) {
                    case VERB, AUX -> TYPE_VERB;
                    case PROPN, NUM, SYM -> TYPE_NON_PROSE;
                    case X -> TYPE_NON_PROSE | TYPE_MARKUP;
                    default -> 0;
                };
    }

    /**
     * Returns the quality, from 0 to {@link #MAX_QUALITY}, plus {@link #FLAG_PROSE} if it applies.
     *
     * @param typeFlags for each token offset, the result of {@link #computeTypeFlags} in the low bits
     */
    static int rate(SentenceAnalyzer tokens, int sentence, int[] typeFlags) {
        int start = tokens.getSentenceStart(sentence);
        int end = tokens.getSentenceEnd(sentence);
        SentenceQuality quality = new SentenceQuality();
        for (int token = start; token < end; token++) {
            quality.addToken(typeFlags[token - start]);
            // Words are counted as a reader would, between spaces, so a clitic or a hyphen starts no new one.
            boolean followsSpace = token == start || tokens.hasSpaceAfter(token - 1);
            if (followsSpace && (!tokens.hasSpaceAfter(token) || tokens.getUpos(token) != Upos.PUNCT)) {
                quality.wordCount++;
            }
        }
        int lengthExcess = Math.max(MIN_WORDS - quality.wordCount, quality.wordCount - MAX_WORDS);
        boolean isClean = (quality.flags & TYPE_MARKUP) == 0 && quality.quotationMarkCount % 2 == 0;
        return (quality.isProse() ? FLAG_PROSE : 0)
                + (quality.isProse() && isWhole(tokens, start, end) ? WHOLE_PROSE_WEIGHT : 0)
                + (lengthExcess <= 0 ? LENGTH_WEIGHT : 0)
                + (isClean ? 8 : 0)
                + (lengthExcess <= LENGTH_TOLERANCE ? 4 : 0)
                + (isSelfContained(tokens, start) ? 2 : 0)
                + (4 * quality.nonProseCount <= quality.wordCount ? 1 : 0);
    }

    private void addToken(int typeFlags) {
        flags |= typeFlags;
        quotationMarkCount += Integer.bitCount(typeFlags & TYPE_QUOTATION_MARK);
        capitalizedCount += Integer.bitCount(typeFlags & TYPE_CAPITALIZED);
        nonProseCount += Integer.bitCount(typeFlags & TYPE_NON_PROSE);
    }

    /** Excludes captions, credits, menus, and headlines in title case. */
    private boolean isProse() {
        return (flags & TYPE_VERB) != 0 && 2 * nonProseCount <= wordCount && capitalizedCount <= 1 + wordCount / 6;
    }

    /** Tests for a first letter that is not lowercase and a final stop, both inside any quotation marks. */
    private static boolean isWhole(SentenceAnalyzer tokens, int start, int end) {
        int first = end - start > 1 && isQuotationMark(tokens, start) ? start + 1 : start;
        int last = end - start > 1 && isQuotationMark(tokens, end - 1) ? end - 2 : end - 1;
        String lastForm = tokens.getForm(last);
        return tokens.startsWithLetter(first)
                && !Character.isLowerCase(tokens.getForm(first).codePointAt(0))
                && lastForm.length() == 1
                && TERMINATORS.contains(lastForm);
    }

    private static boolean isQuotationMark(SentenceAnalyzer tokens, int token) {
        return QUOTATION_MARKS.indexOf(tokens.getForm(token).charAt(0)) >= 0;
    }

    /** A sentence that starts with a pronoun, a conjunction or a quotation usually depends on the one before. */
    private static boolean isSelfContained(SentenceAnalyzer tokens, int start) {
        return switch (tokens.getUpos(start)) {
            case PRON, CCONJ, PUNCT -> false;
            default -> true;
        };
    }
}
