package org.lexstream.lexicon.query;

import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Entry;
import org.lexstream.protocol.AliasNameKey;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Finds the published alias groups of a name. Thread-safe. */
public final class AliasFinder {
    /**
     * The groups of a text. An ambiguous acronym has one for each meaning.
     *
     * @param reason why there is no group; null if {@code groups} is not empty
     */
    public record AliasesResult(
            List<AliasGroup> groups, @Nullable String reason) {}

    private final LexiconView view;

    public AliasFinder(LexiconView view) {
        this.view = view;
    }

    /** Returns the groups of {@code text}, or else those of its lemmas, with the best attested first. */
    public AliasesResult findAliases(String text) {
        List<AliasGroup> groups = findAliasGroups(text, List.of());
        String reason = "the documents show no other name or spelling of '%s'".formatted(Word.cleanText(text));
        return new AliasesResult(groups, groups.isEmpty() ? reason : null);
    }

    /** Returns the groups that have exactly the lower-case {@code name}, ordered by key, with those of verdicts. */
    public List<AliasGroup> findGroups(String name) {
        SortedSet<String> keys = new TreeSet<>();
        view.getReplica()
                .getTable(Tables.ALIAS_NAMES)
                .forEach(AliasNameKey.prefixOfName(name), (key, _) -> keys.add(key.groupKey()));
        return keys.stream()
                .flatMap(key -> view.getReplica().getTable(Tables.ALIAS_GROUPS).find(key).stream())
                .toList();
    }

    /** Returns whether one group has both lower-case names. */
    public boolean areAliases(String name, String other) {
        return findGroups(name).stream()
                .flatMap(group -> group.getNames().stream())
                .anyMatch(alias -> alias.getText().equals(other));
    }

    /** Implements {@link #findAliases}. The lemmas of {@code text} are those of its {@code entries}, if it has any. */
    List<AliasGroup> findAliasGroups(String text, List<Entry> entries) {
        String name = Word.normalize(text);
        List<AliasGroup> groups = findAttestedGroups(Stream.of(name));
        if (!groups.isEmpty()) {
            return groups;
        }
        Stream<String> lemmas = entries.isEmpty()
                ? new WordLookup(view).findCandidateWords(text, null).stream().map(Word::lemma)
                : entries.stream().map(Entry::getLemma);
        return findAttestedGroups(lemmas.filter(lemma -> !lemma.equals(name)));
    }

    private List<AliasGroup> findAttestedGroups(Stream<String> names) {
        return names.distinct()
                .flatMap(name -> findGroups(name).stream())
                .filter(group -> !group.getPairs().isEmpty())
                .distinct()
                .sorted(Comparator.comparingLong(
                        group -> -group.getPairs().getFirst().getCount()))
                .toList();
    }
}
