package org.lexstream.conceptual.learning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.lexstream.dictionary.GlossTerm;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Resolves a gloss term to the most familiar word that has the term's form. Lookups are memoized, so an instance is
 * valid only while the results of {@code wordLookup} are unchanged.
 */
final class TermResolver<T> {
    private static final int SAME_CLASS_FACTOR = 20;
    private static final int UNINFLECTED_FACTOR = 4;

    /** A word of which the term may be a form. */
    private record Candidate<T>(T word, WordClass pos, int score) {}

    private final GlossGrammar grammar;
    private final Function<Word, @Nullable T> wordLookup;
    private final ToIntFunction<T> familiarity;
    private final Map<String, List<Candidate<T>>> candidatesByForm = new HashMap<>();

    TermResolver(GlossGrammar grammar, Function<Word, @Nullable T> wordLookup, ToIntFunction<T> familiarity) {
        this.grammar = grammar;
        this.wordLookup = wordLookup;
        this.familiarity = familiarity;
    }

    /** Returns the best candidate, or null. The leading term of a gloss prefers {@code definedClass}. */
    @Nullable
    T resolveTerm(GlossTerm term, WordClass definedClass) {
        T best = null;
        int bestScore = 0;
        for (Candidate<T> candidate : candidatesByForm.computeIfAbsent(term.form(), this::findCandidates)) {
            int score = candidate.score() * (term.leading() && candidate.pos() == definedClass ? SAME_CLASS_FACTOR : 1);
            if (score > bestScore) {
                best = candidate.word();
                bestScore = score;
            }
        }
        return best;
    }

    private List<Candidate<T>> findCandidates(String form) {
        List<Candidate<T>> candidates = new ArrayList<>(2);
        for (WordClass pos : WordClass.ALL) {
            for (String lemma : grammar.generateLemmaCandidates(form, pos)) {
                T word = wordLookup.apply(new Word(lemma, pos));
                if (word != null) {
                    int score = familiarity.applyAsInt(word) * (lemma.equals(form) ? UNINFLECTED_FACTOR : 1);
                    candidates.add(new Candidate<>(word, pos, score));
                }
            }
        }
        return candidates;
    }
}
