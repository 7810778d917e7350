package org.lexstream.evaluation;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.WordNet;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The related words of each entry, restricted to a vocabulary (Ferret 2015, section 2.2). An entry with no related word
 * is not evaluated.
 *
 * @param excluded the words that are removed from each entry's list before it is scored
 */
public record GoldStandard(String name, SortedMap<String, Set<String>> related, Map<String, Set<String>> excluded) {
    public GoldStandard(String name, SortedMap<String, Set<String>> related) {
        this(name, related, Map.of());
    }

    /** Returns this standard without the pairs of {@code other}, which count neither as hits nor as misses, as in M-W. */
    GoldStandard subtract(GoldStandard other) {
        SortedMap<String, Set<String>> remaining = new TreeMap<>();
        related.forEach((entry, words) -> {
            Set<String> difference = new HashSet<>(words);
            difference.removeAll(other.related.getOrDefault(entry, Set.of()));
            if (!difference.isEmpty()) {
                remaining.put(entry, difference);
            }
        });
        return new GoldStandard(name + "-" + other.name, remaining, other.related);
    }

    /** W: the words that share a WordNet 3.0 synset. Multiword members count only if {@code includesTerms}. */
    public static GoldStandard fromWordNet(WordClass pos, Set<String> vocabulary, boolean includesTerms) {
        GoldStandard goldStandard = new GoldStandard("W", new TreeMap<>());
        for (Synset synset : WordNet.readSynsets(pos)) {
            List<String> members = synset.members().stream()
                    .map(Word::normalize)
                    .filter(member -> includesTerms || !member.contains(" "))
                    .toList();
            members.forEach(member -> goldStandard.add(member, members, vocabulary));
        }
        return goldStandard;
    }

    /** M: the Moby thesaurus. It has no word classes, so only capitalization distinguishes proper nouns. */
    public static GoldStandard fromMoby(WordListFile file, WordClass pos, Set<String> vocabulary) {
        return read("M", file, vocabulary, pos == WordClass.PROPN);
    }

    /** R: a user's file. Each line has an entry followed by related words; an entry may have several lines. */
    public static GoldStandard fromFile(WordListFile file, Set<String> vocabulary) {
        return read("R", file, vocabulary, true);
    }

    private static GoldStandard read(String name, WordListFile file, Set<String> vocabulary, boolean normalizesCase) {
        GoldStandard goldStandard = new GoldStandard(name, new TreeMap<>());
        file.forEachRow(cells -> {
            List<String> words =
                    normalizesCase ? cells.stream().map(Word::normalize).toList() : cells;
            goldStandard.add(words.getFirst(), words, vocabulary);
        });
        if (goldStandard.related.isEmpty()) {
            throw new BadInputException(
                    file.name()
                            + ": no line relates two words of the vocabulary. A line holds an entry, then its related words, separated by tabs or commas");
        }
        return goldStandard;
    }

    /** Returns the union of {@code goldStandards}, with their names concatenated, as in WM. */
    public static GoldStandard union(List<GoldStandard> goldStandards) {
        GoldStandard union = new GoldStandard(
                goldStandards.stream().map(GoldStandard::name).collect(Collectors.joining()), new TreeMap<>());
        for (GoldStandard goldStandard : goldStandards) {
            goldStandard.related.forEach(
                    (entry, words) -> union.getOrCreateRelated(entry).addAll(words));
        }
        return union;
    }

    private void add(String entry, Collection<String> words, Set<String> vocabulary) {
        if (vocabulary.contains(entry)) {
            words.stream()
                    .filter(word -> vocabulary.contains(word) && !word.equals(entry))
                    .forEach(word -> getOrCreateRelated(entry).add(word));
        }
    }

    private Set<String> getOrCreateRelated(String entry) {
        return related.computeIfAbsent(entry, _ -> new HashSet<>());
    }
}
