package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The evidence for proper nouns in the capitalization of one text. For example, "Bush" at the start of a sentence is
 * probably a name if the text also capitalizes it inside a sentence and never has it in lower case.
 */
final class CapitalizationModel {
    private static final int MIN_HEADLINE_CAPITALS = 4;

    /** Title case leaves words up to this length in lower case. */
    private static final int MAX_MINOR_WORD_LENGTH = 4;

    /** How strongly a token's initial capital indicates a proper noun. */
    enum CapitalCue {
        NONE(0.3),
        INSIDE_SENTENCE(1),
        NAME_ELSEWHERE(5);

        private final double odds;

        CapitalCue(double odds) {
            this.odds = odds;
        }

        /** Returns the weight of PROPN for a capitalized word that is in the dictionary. */
        double getOdds() {
            return odds;
        }
    }

    private final List<RawToken> firstSentence;

    /** The lower-case forms of the words that occur capitalized inside a sentence, and never in lower case. */
    private final Set<String> names = new HashSet<>();

    CapitalizationModel(List<List<RawToken>> sentences) {
        firstSentence = sentences.isEmpty() ? List.of() : sentences.getFirst();
        List<List<RawToken>> bodySentences = new ArrayList<>(sentences);
        bodySentences.removeIf(this::isHeadline);
        for (List<RawToken> sentence : bodySentences) {
            for (int i = 0; i < sentence.size(); i++) {
                if (sentence.get(i).isCapitalized() && !isInitial(sentence, i)) {
                    names.add(sentence.get(i).getForm().toLowerCase(Locale.ROOT));
                }
            }
        }
        for (List<RawToken> sentence : bodySentences) {
            for (RawToken token : sentence) {
                if (!token.isCapitalized()) {
                    names.remove(token.getForm());
                }
            }
        }
    }

    CapitalCue getCue(List<RawToken> sentence, int index, boolean isHeadline) {
        boolean isInitial = isInitial(sentence, index);
        if ((isInitial || isHeadline) && isProperName(sentence.get(index))) {
            return CapitalCue.NAME_ELSEWHERE;
        }
        return isInitial ? CapitalCue.NONE : CapitalCue.INSIDE_SENTENCE;
    }

    boolean isProperName(RawToken token) {
        return token.isCapitalized() && names.contains(token.getForm().toLowerCase(Locale.ROOT));
    }

    /** Returns whether the token at {@code index} starts the sentence or a quotation. */
    private static boolean isInitial(List<RawToken> sentence, int index) {
        if (index == 0) {
            return true;
        }
        RawToken previous = sentence.get(index - 1);
        if (previous.isWord()) {
            return false;
        }
        boolean followsOpeningQuote = !previous.hasSpaceAfter() && "\"“„»".contains(previous.getForm());
        return index == 1 || followsOpeningQuote || "«:".contains(previous.getForm());
    }

    /** Returns whether {@code sentence} is in upper case, or is the first sentence and in title case. */
    @SuppressWarnings("ReferenceEquality") // A later sentence with equal tokens is not the title.
    boolean isHeadline(List<RawToken> sentence) {
        boolean isFirst = sentence == firstSentence;
        int capitalizedCount = 0;
        for (RawToken token : sentence) {
            if (isFirst ? violatesTitleCase(token) : violatesUpperCase(token)) {
                return false;
            }
            if (token.isCapitalized()) {
                capitalizedCount++;
            }
        }
        return capitalizedCount >= MIN_HEADLINE_CAPITALS && 2 * capitalizedCount > sentence.size();
    }

    private static boolean violatesTitleCase(RawToken token) {
        return token.isWord() && !token.isCapitalized() && token.getForm().length() > MAX_MINOR_WORD_LENGTH;
    }

    private static boolean violatesUpperCase(RawToken token) {
        String form = token.getForm();
        return Character.isLowerCase(form.charAt(form.length() - 1)) || Character.isLowerCase(form.charAt(0));
    }
}
