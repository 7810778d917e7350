package org.lexstream.aliases;

import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.ShapedType.Cue;
import org.lexstream.text.Upos;

/** Matches the punctuation and the words by which a sentence introduces another name. */
final class CuePatterns {
    /** The most tokens before a naming cue, as in ", which is more commonly known". */
    private static final int MAX_TOKENS_BEFORE_CUE = 5;

    /** The most tokens between a cue and the name, as in "referred to as the". */
    private static final int MAX_TOKENS_AFTER_CUE = 4;

    /**
     * A pattern that follows a first name.
     *
     * @param nameStart the index of the first token of the second name
     * @param isNaming whether it is as explicit as "known as" or "also called"
     */
    record Match(int nameStart, boolean isNaming) {}

    private final ShapedSentence sentence;

    CuePatterns(ShapedSentence sentence) {
        this.sentence = sentence;
    }

    /** Returns the pattern that starts at {@code start}, which is the index after a name. */
    @Nullable
    Match findMatch(int start) {
        Upos startTag = sentence.getTag(start);
        // Most words are followed by one that no pattern starts with.
        if (startTag == Upos.ADP
                || startTag == Upos.DET
                || startTag == Upos.PART
                || (sentence.getCue(start) == Cue.NONE && !canPrecedeCue(startTag))) {
            return null;
        }
        int first = skipQuote(start);
        boolean hasSeparator = sentence.getCue(first) == Cue.SEPARATOR;
        int next = hasSeparator ? skipQuote(first + 1) : first;
        for (int index = next; index < first + MAX_TOKENS_BEFORE_CUE + 1; index++) {
            // Without a separator, "Smith called Jones" would match.
            if (sentence.getCue(index) == Cue.NAMING_WORD
                    && (hasSeparator || sentence.getShape(index + 1) == ShapedSentence.Shape.LINK)) {
                // A bare "called" often names something else, as in "a reform of X, called Y".
                boolean isNaming = sentence.getTag(index + 1) == Upos.ADP
                        || sentence.getTag(index + 1) == Upos.SCONJ
                        || sentence.getTag(index - 1) == Upos.ADV;
                return new Match(skipFunctionWords(index + 1), isNaming);
            }
            if (!canPrecedeCue(sentence.getTag(index))) {
                break;
            }
        }
        if (hasSeparator && sentence.getCue(next) == Cue.ALTERNATIVE_WORD) {
            return new Match(skipQuote(sentence.getTag(next + 1) == Upos.DET ? next + 2 : next + 1), false);
        }
        return sentence.getForm(first).equals("(") ? new Match(next, false) : null;
    }

    /** Returns whether the phrase that precedes {@code end} is followed by punctuation or ends the sentence. */
    boolean isPhraseEnd(int end) {
        return end >= sentence.size() || (sentence.getTag(end) == Upos.PUNCT && !sentence.isJoiningHyphen(end));
    }

    private static boolean canPrecedeCue(Upos tag) {
        return tag == Upos.ADV || tag == Upos.AUX || tag == Upos.PRON || tag == Upos.CCONJ;
    }

    private int skipQuote(int index) {
        return sentence.getCue(index) == Cue.QUOTE ? index + 1 : index;
    }

    private int skipFunctionWords(int start) {
        int index = start;
        while (index < start + MAX_TOKENS_AFTER_CUE
                && index < sentence.size()
                && !sentence.isCapitalized(index)
                && (!sentence.isContent(index) || sentence.getCue(index) == Cue.NAMING_WORD)
                && sentence.getCue(index) != Cue.SEPARATOR) {
            index++;
        }
        return index;
    }
}
