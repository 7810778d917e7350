package org.lexstream.lexicon.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.lexstream.language.LanguageProfile;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;
import org.lexstream.trends.Term;

/** Lists the entries that can span several tokens, for trend detection. Not thread-safe. */
public final class TermLister {
    /** Bounds the ways to tokenize and to lemmatize one term. */
    private static final int MAX_SEPARATORS = 7;

    private static final Pattern SEPARATOR = Pattern.compile("[ '-]");

    private record CountedWord(Word word, long frequency) {}

    private final LexiconView view;
    private final LanguageProfile language;
    private final Map<String, Set<String>> lemmasByForm = new HashMap<>();

    public TermLister(LexiconView view) {
        this.view = view;
        this.language = view.getLanguage();
    }

    /** Returns the terms, the most frequent first. */
    public List<Term> listTerms() {
        List<CountedWord> words = new ArrayList<>();
        view.getReplica().getTable(Tables.ENTRIES.withRawValues()).forEach((word, bytes) -> {
            long separatorCount = SEPARATOR.matcher(word.lemma()).results().count();
            if (separatorCount > 0 && separatorCount <= MAX_SEPARATORS) {
                words.add(new CountedWord(word, EntryHeader.decode(bytes).frequency()));
            }
        });
        return words.stream()
                .sorted(Comparator.comparingLong(CountedWord::frequency)
                        .reversed()
                        .thenComparing(CountedWord::word))
                .map(counted -> new Term(counted.word, listSequences(counted.word.lemma())))
                .toList();
    }

    private List<List<Set<String>>> listSequences(String lemma) {
        return PatternResolver.listTokenizations(lemma).stream()
                .filter(tokens -> tokens.size() > 1)
                .map(tokens -> tokens.stream()
                        .map(token -> lemmasByForm.computeIfAbsent(token, this::findLemmas))
                        .toList())
                .toList();
    }

    private Set<String> findLemmas(String form) {
        Set<String> lemmas = new HashSet<>(List.of(form, language.termRules().getBasePreposition(form)));
        if (!language.stopWords().contains(form)) {
            view.findWordsByForm(form).forEach(word -> lemmas.add(word.lemma()));
        }
        return lemmas;
    }
}
