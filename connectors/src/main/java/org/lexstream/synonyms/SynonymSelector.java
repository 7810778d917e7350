package org.lexstream.synonyms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.avro.AliasPairKind;
import org.lexstream.synonyms.SynonymEntry.SynonymCandidate;
import org.lexstream.synonyms.SynonymRules.ExclusionReason;

/**
 * Selects the synonyms of one surface form from aliases and neighbors. A search engine has no part-of-speech
 * information, so a form is used only for its dominant entry (the one in which it is most frequent), unless the pair is
 * approved. Not thread-safe.
 */
public final class SynonymSelector {
    /** The share of a form's occurrences that its entry needs for a rule that is not approved. */
    private static final double MIN_DOMINANT_SHARE = 0.85;

    private final SynonymSource source;
    private final SynonymRuleOptions options;
    private final SearchTerms terms;
    private final Map<ExclusionReason, Integer> exclusionCounts = new EnumMap<>(ExclusionReason.class);

    public SynonymSelector(SynonymSource source, SynonymRuleOptions options) {
        this.source = source;
        this.options = options;
        this.terms = new SearchTerms(options);
    }

    /** Returns the synonyms of the lower-case {@code form}, most trusted first, with their stop words. */
    public List<Synonym> selectSynonyms(String form) {
        List<Synonym> synonyms = new ArrayList<>();
        forEachAlias(form, (alias, origin) -> synonyms.add(new Synonym(alias, origin, 100)));
        List<SynonymEntry> entries = findEntries(form);
        for (SynonymEntry entry : entries) {
            boolean isDominant = entry.equals(entries.getFirst());
            if (isDominant && !form.equals(entry.lemma())) {
                addInflectedAliases(entry, form, synonyms);
            }
            for (SynonymCandidate candidate : entry.candidates()) {
                if (isDominant || candidate.origin() == SynonymOrigin.APPROVED) {
                    selectNeighborForm(entry, form, candidate)
                            .ifPresent(text ->
                                    synonyms.add(new Synonym(text, candidate.origin(), candidate.weightPercent())));
                } else {
                    countExclusions(ExclusionReason.NON_DOMINANT_FORM, 1);
                }
            }
        }
        return selectTopSynonyms(form, synonyms);
    }

    /**
     * Returns whether {@code form} is a name of which one word expands to it. It needs a rule even with no synonym: the
     * longest rule wins, so "ted cruz" then does not become "ted (cruz OR ted cruz)".
     */
    public boolean containsShortForm(String form) {
        return form.contains(" ")
                && terms.findDefect(form).isEmpty()
                && source.findAliasGroups(form).stream()
                        .flatMap(group -> group.getNames().stream())
                        .anyMatch(name -> name.getExpandable()
                                && List.of(form.split(" ", -1)).contains(name.getText()));
    }

    /** Returns the frequency of {@code form} in its dominant entry, or 0. */
    long getFrequency(String form) {
        List<SynonymEntry> entries = findEntries(form);
        return entries.isEmpty() ? 0 : entries.getFirst().getFormCount(form);
    }

    void countExclusions(ExclusionReason reason, int count) {
        exclusionCounts.merge(reason, count, Integer::sum);
    }

    Map<ExclusionReason, Integer> getExclusionCounts() {
        return exclusionCounts;
    }

    /** Returns the entries that have {@code form}, the dominant one first. */
    private List<SynonymEntry> findEntries(String form) {
        return source.findEntriesByForm(form).stream()
                .filter(entry -> entry.getFormCount(form) > 0)
                .sorted(Comparator.comparingLong((SynonymEntry entry) -> -entry.getFormCount(form))
                        .thenComparing(SynonymEntry::lemma)
                        .thenComparing(SynonymEntry::pos))
                .toList();
    }

    private void forEachAlias(String text, BiConsumer<String, SynonymOrigin> visitor) {
        for (AliasGroup group : source.findAliasGroups(text)) {
            if (group.getNames().stream().noneMatch(name -> name.getText().equals(text) && name.getExpandable())) {
                continue;
            }
            boolean isApproved = group.getPairs().stream().anyMatch(pair -> pair.getKind() == AliasPairKind.APPROVED);
            List<String> aliases = group.getNames().stream()
                    .filter(name -> isApproved || isUsefulAlias(text, name))
                    .map(AliasName::getText)
                    .toList();
            aliases.stream()
                    .filter(alias -> isApproved || aliases.stream().noneMatch(other -> isExtension(alias, other)))
                    .forEach(alias -> visitor.accept(alias, isApproved ? SynonymOrigin.APPROVED : SynonymOrigin.ALIAS));
        }
    }

    private boolean isUsefulAlias(String text, AliasName name) {
        // Phrases with a word in common retrieve each other's documents already, and a rule would count that word
        // twice.
        boolean sharesWord = text.contains(" ") && !Collections.disjoint(splitWords(text), splitWords(name.getText()));
        // "u.s." is exact, and "us" is not.
        boolean isAmbiguousSpelling =
                !name.getExpandable() && name.getText().replace(".", "").equals(text.replace(".", ""));
        return !name.getText().equals(text) && !sharesWord && !isAmbiguousSpelling;
    }

    /** Returns whether {@code alias} has more words than the phrase {@code other} and all of its, so that it finds nothing more. */
    private boolean isExtension(String alias, String other) {
        List<String> words = splitWords(alias);
        List<String> otherWords = splitWords(other);
        return otherWords.size() > 1 && words.size() > otherWords.size() && words.containsAll(otherWords);
    }

    private List<String> splitWords(String text) {
        return List.of(toTokens(terms.toTerm(text)).split(" ", -1));
    }

    /** Adds "e-mails" for "emails", given the alias "e-mail" of the lemma. */
    private void addInflectedAliases(SynonymEntry entry, String form, List<Synonym> synonyms) {
        forEachAlias(entry.lemma(), (alias, origin) -> {
            // An approval may be limited to one word class, so only the entry's list says whether it applies.
            SynonymEntry target = origin == SynonymOrigin.ALIAS ? source.findEntry(alias, entry.pos()) : null;
            if (target != null) {
                Inflections.findMatchingForm(entry, form, target)
                        .ifPresent(text -> synonyms.add(new Synonym(text, origin, 100)));
            }
        });
    }

    private Optional<String> selectNeighborForm(SynonymEntry entry, String form, SynonymCandidate candidate) {
        boolean isApproved = candidate.origin() == SynonymOrigin.APPROVED;
        SynonymEntry target = source.findEntry(candidate.lemma(), entry.pos());
        if (target == null) {
            return Optional.of(candidate.lemma()).filter(_ -> isApproved && form.equals(entry.lemma()));
        }
        if (candidate.origin() == SynonymOrigin.DICTIONARY
                && !DictionarySynonymFilter.helpsRetrieval(entry, candidate, target)) {
            countExclusions(ExclusionReason.OTHER_SENSE, 1);
            return Optional.empty();
        }
        if (candidate.origin() == SynonymOrigin.UNREVIEWED && isDeclaredNonSynonym(entry, candidate)) {
            return Optional.empty();
        }
        Optional<String> match = Inflections.findMatchingForm(entry, form, target);
        if (match.isEmpty()) {
            countExclusions(ExclusionReason.NO_MATCHING_INFLECTION, 1);
        } else if (!isApproved && !(isUnambiguous(form, entry) && isUnambiguous(match.get(), target))) {
            countExclusions(ExclusionReason.NON_DOMINANT_FORM, 1);
            return Optional.empty();
        }
        return match;
    }

    private boolean isUnambiguous(String form, SynonymEntry entry) {
        long totalCount = findEntries(form).stream()
                .mapToLong(other -> other.getFormCount(form))
                .sum();
        return entry.getFormCount(form) > 0 && entry.getFormCount(form) >= MIN_DOMINANT_SHARE * totalCount;
    }

    private boolean isDeclaredNonSynonym(SynonymEntry entry, SynonymCandidate candidate) {
        return source.findAliasGroups(entry.lemma()).stream()
                .anyMatch(group -> group.getNonSynonyms().contains(candidate.lemma()));
    }

    private static String toTokens(String text) {
        return (text.endsWith(".") ? text.substring(0, text.length() - 1) : text).replace('-', ' ');
    }

    private List<Synonym> selectTopSynonyms(String form, List<Synonym> synonyms) {
        synonyms.sort(Comparator.comparing(Synonym::origin));
        Set<String> seenTexts = new HashSet<>(List.of(form, toTokens(form)));
        List<Synonym> selected = new ArrayList<>();
        for (Synonym synonym : synonyms) {
            // A tokenizer splits at hyphens and drops a final period, so such a variant would only repeat the query.
            if (!seenTexts.add(synonym.origin() == SynonymOrigin.ALIAS ? toTokens(synonym.text()) : synonym.text())) {
                continue;
            }
            if (terms.findDefect(form).isPresent()
                    || terms.findDefect(synonym.text()).isPresent()) {
                countExclusions(ExclusionReason.NOT_SEARCHABLE, 1);
            } else if (selected.size() < options.maxSynonymsPerRule() || synonym.origin() == SynonymOrigin.APPROVED) {
                selected.add(synonym);
            } else {
                countExclusions(ExclusionReason.MAX_SYNONYMS_PER_RULE, 1);
            }
        }
        return selected;
    }
}
