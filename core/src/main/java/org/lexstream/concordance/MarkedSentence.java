package org.lexstream.concordance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.TokenType;

/** The text of a sentence, and the range of UTF-16 code units, {@code end} exclusive, of some of its tokens. */
public record MarkedSentence(String text, int start, int end) {
    /**
     * Marks the tokens from {@code startToken} to {@code endToken}, exclusive. The text is the producer's if the tokens
     * can be found in it, and otherwise their joined forms.
     */
    public static MarkedSentence of(StoredDocument document, int sentenceIndex, int startToken, int endToken) {
        SentenceBlock block = document.block();
        List<String> forms = new ArrayList<>();
        block.visitTokens(
                sentenceIndex,
                (type, _, _, _) -> forms.add(TokenType.read(block.getType(type)).form()));
        return align(document.getSentenceText(sentenceIndex), forms, startToken, endToken)
                .or(() -> align(block.joinForms(sentenceIndex), forms, startToken, endToken))
                .orElseGet(() -> new MarkedSentence(document.getSentenceText(sentenceIndex), 0, 0));
    }

    private static Optional<MarkedSentence> align(String text, List<String> forms, int startToken, int endToken) {
        int prefixEnd = skipForms(text, 0, forms.subList(0, startToken));
        int start = prefixEnd >= 0 ? skipSpace(text, prefixEnd) : findByCount(text, forms, startToken);
        int end = start < 0 ? -1 : skipForms(text, start, forms.subList(startToken, endToken));
        return end < 0 ? Optional.empty() : Optional.of(new MarkedSentence(text, start, end));
    }

    /** Returns the index after {@code forms} if {@code text} has them at {@code start}, and otherwise -1. */
    private static int skipForms(String text, int start, List<String> forms) {
        int position = start;
        for (String form : forms) {
            position = skipSpace(text, position);
            if (!text.regionMatches(/* ignoreCase= */ true, position, form, 0, form.length())) {
                return -1;
            }
            position += form.length();
        }
        return position;
    }

    private static int skipSpace(String text, int position) {
        return text.startsWith(" ", position) ? position + 1 : position;
    }

    /**
     * Finds a token that follows one which the text spells differently, as "du" for "de le". Returns -1 unless the text
     * has the token's form as often as {@code forms} does.
     */
    private static int findByCount(String text, List<String> forms, int token) {
        String form = forms.get(token);
        int[] starts = Pattern.compile("(?<!\\p{L})" + Pattern.quote(form) + "(?!\\p{L})")
                .matcher(text)
                .results()
                .mapToInt(MatchResult::start)
                .toArray();
        return starts.length == Collections.frequency(forms, form)
                ? starts[Collections.frequency(forms.subList(0, token), form)]
                : -1;
    }
}
