package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.lexstream.dictionary.GlossTerm;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.WordClass;

/**
 * A reverse index from a lemma to the defined words whose glosses or links may contain a form of it. It may
 * over-approximate. Not thread-safe.
 */
final class GlossReverseIndex {
    private final GlossGrammar grammar;
    private final Map<String, Set<DefinedWord>> dependentsByForm = new HashMap<>();
    private final Map<String, Set<String>> formsByLemma = new HashMap<>();

    GlossReverseIndex(GlossGrammar grammar) {
        this.grammar = grammar;
    }

    void add(DefinedWord word) {
        for (String form : collectTermForms(word)) {
            if (!dependentsByForm.containsKey(form)) {
                findOtherLemmas(form).forEach(lemma -> addToMultimap(formsByLemma, lemma, form));
            }
            addToMultimap(dependentsByForm, form, word);
        }
    }

    /** Reverts {@link #add}. The senses of {@code word} must be unchanged since that call. */
    void remove(DefinedWord word) {
        for (String form : collectTermForms(word)) {
            removeFromMultimap(dependentsByForm, form, word);
            if (!dependentsByForm.containsKey(form)) {
                findOtherLemmas(form).forEach(lemma -> removeFromMultimap(formsByLemma, lemma, form));
            }
        }
    }

    void collectDependents(String lemma, Set<DefinedWord> dependents) {
        dependents.addAll(dependentsByForm.getOrDefault(lemma, Set.of()));
        for (String form : formsByLemma.getOrDefault(lemma, Set.of())) {
            dependents.addAll(dependentsByForm.getOrDefault(form, Set.of()));
        }
    }

    private static Set<String> collectTermForms(DefinedWord word) {
        Set<String> forms = new ObjectOpenHashSet<>();
        for (DefinedWord.AnalyzedSense sense : word.senses) {
            for (GlossTerm term : sense.terms()) {
                forms.add(term.form());
            }
        }
        return forms;
    }

    private Set<String> findOtherLemmas(String form) {
        Set<String> lemmas = new ObjectOpenHashSet<>();
        WordClass.ALL.forEach(pos -> lemmas.addAll(grammar.generateLemmaCandidates(form, pos)));
        lemmas.remove(form);
        return lemmas;
    }

    private static <T> void addToMultimap(Map<String, Set<T>> multimap, String key, T value) {
        multimap.computeIfAbsent(key, _ -> new ObjectOpenHashSet<>(1)).add(value);
    }

    private static <T> void removeFromMultimap(Map<String, Set<T>> multimap, String key, T value) {
        Set<T> values = multimap.get(key);
        if (values == null) {
            return;
        }
        values.remove(value);
        if (values.isEmpty()) {
            multimap.remove(key);
        }
    }
}
