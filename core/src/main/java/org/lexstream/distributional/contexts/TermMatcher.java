package org.lexstream.distributional.contexts;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Finds the occurrences of given terms, whatever their tags and however a tokenizer split them. Each token may match by
 * its form or by its lemma, except in a name. A term of one token also needs the tag of its class. Not thread-safe.
 */
public final class TermMatcher {
    /** An occurrence of {@code term} at the {@link Span} {@code span}, where it is written as {@code form}. */
    public record Match(Word term, long span, String form) {}

    /** A node of the trie of the terms' UTF-8 bytes. */
    private static final class TrieNode {
        final Int2ObjectMap<TrieNode> children = new Int2ObjectArrayMap<>(1);
        final List<Word> terms = new ArrayList<>(0);
    }

    private final TrieNode root = new TrieNode();

    public TermMatcher(Collection<Word> terms) {
        for (Word term : terms) {
            TrieNode node = root;
            for (byte value : term.lemma().getBytes(UTF_8)) {
                node.children.putIfAbsent(value, new TrieNode());
                node = node.children.get(value);
            }
            node.terms.add(term);
        }
    }

    /** Returns the matches in one sentence of {@code tokens}, ordered by start. */
    public Set<Match> findMatches(TokenBuffer tokens, int sentence) {
        Set<Match> matches = new LinkedHashSet<>();
        for (int token = tokens.getSentenceStart(sentence); token < tokens.getSentenceEnd(sentence); token++) {
            new Search(tokens, sentence, token, matches).matchToken(root, token, false);
        }
        return matches;
    }

    /** The search for the terms that begin at the token {@code start}. */
    private record Search(TokenBuffer tokens, int sentence, int start, Set<Match> matches) {
        void matchToken(TrieNode node, int token, boolean isInflected) {
            TokenTypeInfo info = tokens.getTypeInfo(token);
            continueAfter(descend(node, info.normalizedForm), token, isInflected);
            if (!Arrays.equals(info.normalizedForm, info.lemmaBytes)) {
                continueAfter(descend(node, info.lemmaBytes), token, true);
            }
        }

        private void continueAfter(@Nullable TrieNode node, int token, boolean isInflected) {
            if (node == null) {
                return;
            }
            for (Word term : node.terms) {
                boolean hasClass =
                        token > start || tokens.uposCodes[token] == term.pos().getCode();
                if (hasClass && !(isInflected && term.pos() == WordClass.PROPN)) {
                    matches.add(new Match(
                            term, Span.of(sentence, start, token + 1 - start, Span.Shape.DECLARED), joinForms(token)));
                }
            }
            TrieNode next = tokens.spaceAfter[token] ? node.children.get(' ') : node;
            if (next != null && token + 1 < Math.min(tokens.getSentenceEnd(sentence), start + Span.MAX_TOKENS)) {
                matchToken(next, token + 1, isInflected);
            }
        }

        private static @Nullable TrieNode descend(TrieNode start, byte[] bytes) {
            TrieNode node = start;
            for (int index = 0; index < bytes.length && node != null; index++) {
                node = node.children.get(bytes[index]);
            }
            return node;
        }

        private String joinForms(int last) {
            StringBuilder form = new StringBuilder();
            for (int token = start; token <= last; token++) {
                form.append(tokens.getTypeInfo(token).form).append(token < last && tokens.spaceAfter[token] ? " " : "");
            }
            return form.toString();
        }
    }
}
