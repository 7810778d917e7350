package org.lexstream.synonyms;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.serde.Keys;
import org.lexstream.synonyms.SynonymRules.ExclusionReason;

/**
 * The current entries and alias groups, from which rules are built. The rules are independent of insertion order. Not
 * thread-safe.
 */
public final class SynonymTable {
    private final SynonymRuleOptions options;
    private final Map<String, SynonymEntry> entries = new HashMap<>();
    private final Map<String, List<SynonymEntry>> entriesByForm = new HashMap<>();
    private final SortedMap<String, AliasGroup> aliasGroups = new TreeMap<>();

    public SynonymTable(SynonymRuleOptions options) {
        this.options = options;
    }

    /** Applies a record of the neighbors topic; a null {@code entry} removes {@code key}. */
    public void put(String key, @Nullable Entry entry) {
        SynonymEntry previous = entries.remove(key);
        if (previous != null) {
            previous.formCounts()
                    .keySet()
                    .forEach(form -> entriesByForm.computeIfPresent(form, (_, formEntries) -> {
                        formEntries.remove(previous);
                        return formEntries.isEmpty() ? null : formEntries;
                    }));
        }
        if (entry != null) {
            SynonymEntry current = SynonymEntry.of(entry, options);
            entries.put(key, current);
            current.formCounts()
                    .keySet()
                    .forEach(form -> entriesByForm
                            .computeIfAbsent(form, _ -> new ArrayList<>(1))
                            .add(current));
        }
    }

    /** Applies a record of the aliases topic; a null {@code group} removes {@code key}. */
    public void putAliasGroup(String key, @Nullable AliasGroup group) {
        aliasGroups.compute(key, (_, _) -> group);
    }

    public SynonymRules buildRules() {
        return buildRules(options);
    }

    /** Builds the rules under {@code ruleOptions}, whose {@code maxUnreviewedRank} must be that of this table. */
    SynonymRules buildRules(SynonymRuleOptions ruleOptions) {
        FormIndex index = new FormIndex();
        SynonymSelector selector = new SynonymSelector(index, ruleOptions);
        List<RankedRule> ranked = collectRules(index.forms, selector, new SearchTerms(ruleOptions));
        ranked.sort(Comparator.comparing((RankedRule rule) -> rule.rule().isApproved())
                .thenComparingLong(RankedRule::frequency)
                .reversed());
        List<SynonymRule> rules = new ArrayList<>();
        for (RankedRule candidate : ranked) {
            if (rules.size() < ruleOptions.maxRules() || candidate.rule().isApproved()) {
                rules.add(candidate.rule());
            } else {
                selector.countExclusions(
                        ExclusionReason.MAX_RULES, candidate.rule().synonyms().size());
            }
        }
        rules.sort(Comparator.comparing(SynonymRule::text));
        return new SynonymRules(rules, selector.getExclusionCounts());
    }

    /** Returns one rule for each term, since two forms can differ in their stop words only. */
    private static List<RankedRule> collectRules(Set<String> forms, SynonymSelector selector, SearchTerms terms) {
        SortedMap<String, List<Synonym>> synonymsByForm = new TreeMap<>();
        for (String form : forms) {
            List<Synonym> synonyms =
                    terms.toRule(form, selector.selectSynonyms(form)).synonyms();
            if (!synonyms.isEmpty() || selector.containsShortForm(form)) {
                synonymsByForm.put(form, synonyms);
            }
        }
        SortedMap<String, List<Synonym>> synonymsByTerm = new TreeMap<>();
        synonymsByForm.forEach((form, synonyms) -> synonymsByTerm
                .computeIfAbsent(terms.toTerm(form), _ -> new ArrayList<>())
                .addAll(synonyms));
        List<RankedRule> rules = new ArrayList<>();
        synonymsByTerm.forEach((term, synonyms) ->
                rules.add(new RankedRule(terms.toRule(term, synonyms), selector.getFrequency(term))));
        return rules;
    }

    private record RankedRule(SynonymRule rule, long frequency) {}

    /** The table's current content, indexed by form and by name. */
    private final class FormIndex implements SynonymSource {
        final Set<String> forms = new HashSet<>();
        private final Map<String, List<AliasGroup>> groupsByName = new HashMap<>();

        FormIndex() {
            for (AliasGroup group : aliasGroups.values()) {
                group.getNames()
                        .forEach(name -> groupsByName
                                .computeIfAbsent(name.getText(), _ -> new ArrayList<>())
                                .add(group));
            }
            forms.addAll(groupsByName.keySet());
            for (SynonymEntry entry : entries.values()) {

                if (!entry.candidates().isEmpty() || groupsByName.containsKey(entry.lemma())) {
                    forms.addAll(entry.formCounts().keySet());
                }
            }
        }

        @Override
        public List<SynonymEntry> findEntriesByForm(String form) {
            return entriesByForm.getOrDefault(form, List.of());
        }

        @Override
        public @Nullable SynonymEntry findEntry(String lemma, Pos pos) {
            return entries.get(Keys.entry(lemma, pos));
        }

        @Override
        public List<AliasGroup> findAliasGroups(String text) {
            return groupsByName.getOrDefault(text, List.of());
        }
    }
}
