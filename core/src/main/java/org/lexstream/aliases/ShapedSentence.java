package org.lexstream.aliases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.aliases.Acronyms.PhraseWord;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Upos;

/**
 * The sentences of one block, one at a time, as tokens classified by shape. It reads forms and universal tags only, so
 * it needs no parse tree. Not thread-safe.
 */
final class ShapedSentence {

    private static final int MIN_HEADLINE_WORDS = 4;

    /** The role that a token can have in a name. */
    enum Shape {
        ACRONYM,
        CAPITALIZED,
        /** A lower-case noun or adjective. */
        NOMINAL,
        /** Any other lower-case content word. */
        CONTENT,
        /** A preposition, article or coordinator that can join the words of a name, or a possessive marker. */
        LINK,
        HYPHEN,
        OTHER
    }

    private final SentenceBlock block;
    private final ShapedType[] types;
    private ShapedType[] tokens = new ShapedType[0];
    private boolean[] spaces = new boolean[0];
    private int tokenCount;
    private int acronymCount;

    ShapedSentence(SentenceBlock block, ShapedTypeCache cache) {
        this.block = block;
        types = new ShapedType[block.getTypeCount()];
        Arrays.setAll(types, type -> cache.getType(block.getType(type)));
    }

    /** Moves to a sentence. Returns false for one in capitals, whose shapes carry no information. */
    boolean load(int sentenceIndex) {
        int length = block.getSentenceLength(sentenceIndex);
        if (tokens.length < length) {
            tokens = new ShapedType[length];
            spaces = new boolean[length];
        }
        tokenCount = 0;
        acronymCount = 0;
        block.visitTokens(sentenceIndex, (type, _, _, hasSpaceAfter) -> {
            acronymCount += types[type].shape() == Shape.ACRONYM ? 1 : 0;
            spaces[tokenCount] = hasSpaceAfter;
            tokens[tokenCount++] = types[type];
        });
        return acronymCount < MIN_HEADLINE_WORDS || 2 * acronymCount < size();
    }

    /** Returns the token types of the whole block. */
    List<ShapedType> getTypes() {
        return Arrays.asList(types);
    }

    int size() {
        return tokenCount;
    }

    /** Returns {@link Shape#OTHER} outside the sentence. */
    Shape getShape(int index) {
        return getType(index).shape();
    }

    /** Returns the empty string outside the sentence. */
    String getForm(int index) {
        return getType(index).form();
    }

    Upos getTag(int index) {
        return getType(index).tag();
    }

    ShapedType.Cue getCue(int index) {
        return getType(index).cue();
    }

    char getInitial(int index) {
        return getType(index).initial();
    }

    boolean isCapitalized(int index) {
        Shape shape = getShape(index);
        return shape == Shape.CAPITALIZED || shape == Shape.ACRONYM;
    }

    boolean isContent(int index) {
        return isCapitalized(index) || getShape(index) == Shape.NOMINAL || getShape(index) == Shape.CONTENT;
    }

    /** Returns whether the token is part of a proper name. The capital of a sentence's first word does not show it. */
    boolean isNameWord(int index) {
        return (isCapitalized(index) && (index > 0 || getShape(index) == Shape.ACRONYM))
                || (getTag(index) == Upos.PROPN && isContent(index));
    }

    /** Returns whether the token is a hyphen between two words, with no spaces. */
    boolean isJoiningHyphen(int index) {
        return getShape(index) == Shape.HYPHEN && index > 0 && !spaces[index - 1] && !spaces[index];
    }

    /** Returns the text of the tokens from {@code start} to before {@code end}. */
    String joinForms(int start, int end) {
        if (end == start + 1) {
            return getForm(start);
        }
        StringBuilder text = new StringBuilder();
        for (int index = start; index < end; index++) {
            text.append(getForm(index)).append(spaces[index] && index + 1 < end ? " " : "");
        }
        return text.toString();
    }

    /** Returns the tokens from {@code start} to before {@code end} as words, split at hyphens. */
    List<PhraseWord> toPhraseWords(int start, int end) {
        List<PhraseWord> words = new ArrayList<>();
        for (int index = start; index < end; index++) {
            boolean isOptional = !isContent(index) || (index > start && isJoiningHyphen(index - 1));
            for (String part : getForm(index).split("-", -1)) {
                words.add(new PhraseWord(Acronyms.foldLetters(part), isOptional, getShape(index) == Shape.ACRONYM));
                isOptional = true;
            }
        }
        return words;
    }

    ShapedType getType(int index) {
        return index >= 0 && index < tokenCount ? tokens[index] : ShapedType.NONE;
    }
}
