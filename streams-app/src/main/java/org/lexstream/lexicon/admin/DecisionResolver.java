package org.lexstream.lexicon.admin;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.WordLookup;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Replaces the inflected forms in a decision by the lemmas of their entries. Thread-safe. */
final class DecisionResolver {
    private final LexiconView view;

    DecisionResolver(LexiconView view) {
        this.view = view;
    }

    /** Returns a copy of the validated {@code decision} with lemmas. A text with no entry stays as it is. */
    Decision resolveLemmas(Decision decision) {
        Decision resolved = Decision.newBuilder(decision).build();
        if (Decisions.isPairDecision(decision)) {
            resolvePair(resolved);
        } else if (decision.getAction() == Action.BLOCK) {
            // The subject of a correction stays: an incorrect lemma is often a form of a word that must keep its entry.
            resolved.setSubject(
                    selectLemma(decision.getSubject(), findWords(decision.getSubject(), decision.getPos())));
        }
        return resolved;
    }

    private void resolvePair(Decision decision) {
        String target = requireNonNull(decision.getTarget());
        List<Word> subjects = findWords(decision.getSubject(), decision.getPos());
        List<Word> targets = findWords(target, decision.getPos());
        for (Word subject : subjects) {
            for (Word other : targets) {
                if (subject.pos() == other.pos() && !subject.equals(other)) {
                    decision.setSubject(subject.lemma());
                    decision.setTarget(other.lemma());
                    return;
                }
            }
        }
        // A search rule needs no entry: "canceled" and "cancelled" have one lemma, and a phrase may have none.
        String subjectLemma = selectLemma(decision.getSubject(), subjects);
        String targetLemma = selectLemma(target, targets);
        if (decision.getAction() != Action.APPROVE && !subjectLemma.equals(targetLemma)) {
            decision.setSubject(subjectLemma);
            decision.setTarget(targetLemma);
        }
    }

    private static String selectLemma(String text, List<Word> words) {
        return words.isEmpty() ? text : words.getFirst().lemma();
    }

    /**
     * Returns the words with a profile that {@code text} may denote: those with that lemma, and then by how often they
     * have that form. A name has no such precedence, so that "workers" is not the rare name "Workers".
     */
    List<Word> findWords(String text, @Nullable Pos pos) {
        return new WordLookup(view)
                .findCandidateWords(text, pos == null ? null : EntryMapper.toWordClass(pos)).stream()
                        .flatMap(word -> view.findProfile(word).stream())
                        .sorted(Comparator.comparing((Profile profile) ->
                                        profile.word().lemma().equals(text)
                                                && profile.word().pos() != WordClass.PROPN)
                                .thenComparingLong(profile -> countForm(profile, text))
                                .thenComparingLong(Profile::frequency)
                                .reversed())
                        .map(Profile::word)
                        .toList();
    }

    private static long countForm(Profile profile, String form) {
        return profile.forms().stream()
                .filter(count -> Word.normalize(count.text()).equals(form))
                .mapToLong(Profile.FormCount::count)
                .sum();
    }
}
