package org.lexstream.benchmark.retrieval;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;

/** Turns a sentence into the key words that a reader who looks for its article might type. It reads no rule. */
final class KeyWordSelector {
    /** A name, or one other content word, with the lowest document frequency among its words. */
    private record Phrase(int position, String text, int wordCount, int documentFrequency) {}

    private KeyWordSelector() {}

    /** Returns the tokens of a sentence, with a flag for a following space. */
    static List<Map.Entry<TokenType, Boolean>> readTokens(SentenceBlock block, int sentenceIndex) {
        List<Map.Entry<TokenType, Boolean>> tokens = new ArrayList<>();
        block.visitTokens(
                sentenceIndex,
                (type, _, _, hasSpaceAfter) ->
                        tokens.add(Map.entry(TokenType.read(block.getType(type)), hasSpaceAfter)));
        return tokens;
    }

    /** Returns the rarest phrases, in their order, until they have at least {@code minWordCount} words. */
    static String selectKeyWords(
            List<Map.Entry<TokenType, Boolean>> tokens, int minWordCount, ToIntFunction<String> documentFrequency) {
        List<Phrase> phrases = new ArrayList<>();
        for (int start = 0; start < tokens.size(); start++) {
            Upos tag = tokens.get(start).getKey().upos();
            if (tag.isContent() && tag != Upos.ADV) {
                int end = findPhraseEnd(tokens, start);
                StringBuilder text = new StringBuilder();
                tokens.subList(start, end)
                        .forEach(token -> text.append(token.getKey().form()).append(token.getValue() ? " " : ""));
                String phrase = text.toString().strip();
                phrases.add(
                        new Phrase(start, phrase, phrase.split(" ", -1).length, documentFrequency.applyAsInt(phrase)));
                start = end - 1;
            }
        }
        phrases.sort(Comparator.comparingInt(Phrase::documentFrequency));
        SortedMap<Integer, String> selected = new TreeMap<>();
        int wordCount = 0;
        for (Phrase phrase : phrases) {
            if (wordCount < minWordCount && !selected.containsValue(phrase.text())) {
                selected.put(phrase.position(), phrase.text());
                wordCount += phrase.wordCount();
            }
        }
        return String.join(" ", selected.values());
    }

    /** A phrase continues over hyphens, and a name also over proper nouns and a preposition between them. */
    private static int findPhraseEnd(List<Map.Entry<TokenType, Boolean>> tokens, int start) {
        IntPredicate isName =
                index -> index < tokens.size() && tokens.get(index).getKey().upos() == Upos.PROPN;
        int end = start + 1;
        while (end < tokens.size()) {
            TokenType next = tokens.get(end).getKey();
            boolean isJoiningHyphen = next.isHyphen() && !tokens.get(end).getValue() && end + 1 < tokens.size();
            if (isJoiningHyphen || (isName.test(end - 1) && next.upos() == Upos.ADP && isName.test(end + 1))) {
                end += 2;
            } else if (isName.test(end - 1) && isName.test(end)) {
                end++;
            } else {
                break;
            }
        }
        return end;
    }
}
