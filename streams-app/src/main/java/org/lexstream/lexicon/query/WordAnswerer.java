package org.lexstream.lexicon.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.antonymy.DictionaryNeighbors;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.curation.CurationRules;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Answers a look-up from the corpus and, while that has too little text, from the dictionary. Thread-safe. */
public final class WordAnswerer {
    /** The corpus size from which the lists of common words are useful. */
    public static final long MIN_CORPUS_TOKENS = 1_000_000;

    private static final int MAX_DICTIONARY_NEIGHBORS = 20;

    /** The casings that were read since full refresh number {@code refreshCount}. It holds only words with entries. */
    private record CasingCache(long refreshCount, Map<Word, String> casings) {}

    private final LexiconView view;
    private final Supplier<ConceptSpace> conceptSpace;
    private volatile CasingCache cache = new CasingCache(-1, Map.of());

    public WordAnswerer(LexiconView view, Supplier<ConceptSpace> conceptSpace) {
        this.view = view;
        this.conceptSpace = conceptSpace;
    }

    /** Looks up {@code text} in the class {@code pos}, or in all for null. Lists have up to {@code maxNeighbors}. */
    public WordAnswer answerQuery(String text, @Nullable WordClass pos, int maxNeighbors) {
        LookupResult lookup = new WordLookup(view).findEntries(text, pos, maxNeighbors);
        RefreshStatus status = view.getReplica().getRefreshStatus();
        boolean needsDictionary = lookup.entries().isEmpty() || status.completedTokens() < MIN_CORPUS_TOKENS;
        List<DictionaryNeighbors.DictionaryList> dictionaryLists = needsDictionary
                ? findDictionaryLists(text, pos, Math.min(maxNeighbors, MAX_DICTIONARY_NEIGHBORS))
                : List.of();
        return new WordAnswer(
                lookup.entries(),
                lookup.reason(),
                lookup.suggestions(),
                dictionaryLists,
                findCasings(lookup.entries(), status.refreshCount()),
                new AliasFinder(view).findAliasGroups(text, lookup.entries()));
    }

    private List<DictionaryNeighbors.DictionaryList> findDictionaryLists(
            String text, @Nullable WordClass pos, int limit) {
        CurationRules rules = view.loadWordRules();
        DictionaryNeighbors dictionary = new DictionaryNeighbors(conceptSpace.get(), word -> !rules.isBlocked(word));
        return new WordLookup(view)
                .generateVariants(text).stream()
                        .map(variant -> dictionary.findLists(variant, pos, limit))
                        .filter(lists -> !lists.isEmpty())
                        .findFirst()
                        .orElse(List.of());
    }

    private Map<String, String> findCasings(List<Entry> entries, long refreshCount) {
        if (cache.refreshCount != refreshCount) {
            cache = new CasingCache(refreshCount, new ConcurrentHashMap<>());
        }
        Map<Word, String> casings = cache.casings;
        Map<String, String> display = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Stream.concat(
                            Stream.of(entry.getLemma()),
                            entry.getNeighbors().stream().map(Neighbor::getLemma))
                    .forEach(lemma -> {
                        String casing =
                                casings.computeIfAbsent(EntryMapper.toWord(lemma, entry.getPos()), this::readCasing);
                        if (casing != null && !casing.equals(lemma)) {
                            display.put(Keys.entry(lemma, entry.getPos()), casing);
                        }
                    });
        }
        return display;
    }

    private @Nullable String readCasing(Word word) {
        return view.findEntryHeader(word)
                .map(header -> header.toSuggestion(word).display())
                .orElse(null);
    }
}
