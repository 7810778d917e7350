package org.lexstream.lexicon.query;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.synonyms.SearchTerms;
import org.lexstream.synonyms.Synonym;
import org.lexstream.synonyms.SynonymEntry;
import org.lexstream.synonyms.SynonymRule;
import org.lexstream.synonyms.SynonymSelector;
import org.lexstream.synonyms.SynonymSource;

/** Reads the default search rules of single words. It caches entries, so it serves one request. Not thread-safe. */
public final class RuleFinder {
    private final SynonymSource source;
    private final SynonymSelector selector;
    private final SearchTerms terms;

    public RuleFinder(LexiconView view) {
        source = new ReplicaSynonymSource(view);
        selector = new SynonymSelector(source, view.getDefaultRuleOptions());
        terms = new SearchTerms(view.getDefaultRuleOptions());
    }

    /** Returns the lower-case {@code lemma} and the forms of its entries. */
    public SortedSet<String> listForms(String lemma) {
        SortedSet<String> forms = new TreeSet<>(List.of(lemma));
        for (Pos pos : Pos.values()) {
            SynonymEntry entry = source.findEntry(lemma, pos);
            if (entry != null) {
                forms.addAll(entry.formCounts().keySet());
            }
        }
        return forms;
    }

    /** Returns the texts that a query for the lower-case {@code form} also retrieves, with their stop words. */
    public List<String> findSynonyms(String form) {
        return selector.selectSynonyms(form).stream().map(Synonym::text).toList();
    }

    /** Returns the rules from a form of {@code lemma} to a form of {@code otherLemma}, as the export has them. */
    public List<String> findRules(String lemma, String otherLemma) {
        Set<String> otherForms = listForms(otherLemma);
        return listForms(lemma).stream()
                .filter(form -> !Collections.disjoint(findSynonyms(form), otherForms))
                .map(form -> terms.toRule(form, selector.selectSynonyms(form)))
                .filter(rule -> !rule.synonyms().isEmpty())
                .map(SynonymRule::toSolrLine)
                .distinct()
                .toList();
    }

    /** Returns the rules in both directions between the words of {@code decision}; none unless it is about a pair. */
    public List<String> findRules(Decision decision) {
        if (!Decisions.isPairDecision(decision)) {
            return List.of();
        }
        String target = requireNonNull(decision.getTarget());
        return Stream.concat(
                        findRules(decision.getSubject(), target).stream(),
                        findRules(target, decision.getSubject()).stream())
                .distinct()
                .toList();
    }

    /** Returns why a search engine accepts no rule between two lower-case texts. */
    public Optional<String> findObstacle(String text, String other) {
        return Stream.of(text, other)
                .flatMap(term -> terms.findDefect(term).map(defect -> "'%s' %s".formatted(term, defect)).stream())
                .findFirst()
                .or(() -> Optional.of("the two differ only in stop words, which the search engine ignores")
                        .filter(_ -> terms.toTerm(text).equals(terms.toTerm(other))));
    }
}
