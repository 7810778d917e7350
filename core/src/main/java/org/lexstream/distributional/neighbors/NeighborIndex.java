package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Holds every published {@link Profile} and every list of {@link InitialNeighbors} on the heap, once for each process.
 * Thread-safe: all reads go through an {@link IndexReader}, and a write blocks until all open readers are closed.
 */
public final class NeighborIndex {
    /** The low load factor makes the probe's branch predictable, so that the cache misses of look-ups overlap. */
    final Long2ObjectOpenHashMap<IndexedWord> words = new Long2ObjectOpenHashMap<>(0, 0.25f);

    final Long2ObjectOpenHashMap<InitialNeighbors> initialNeighbors = new Long2ObjectOpenHashMap<>();
    final Map<String, Set<IndexedWord>> termsByPart = new HashMap<>();
    final Map<Long, Set<IndexedWord>> wordsBySpellingKey = new HashMap<>();

    private final List<WordClassIndex> classIndexes =
            WordClass.ALL.stream().map(_ -> new WordClassIndex()).toList();
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final LanguageProfile language;

    public NeighborIndex(LanguageProfile language) {
        this.language = language;
    }

    /** Acquires the read lock. The calling thread must close the reader, and must not write to the index before that. */
    public IndexReader openReader() {
        return new IndexReader(this, lock.readLock());
    }

    /** Adds or replaces a word. */
    public void put(Profile profile) {
        Vocabulary vocabulary = profile.readVocabulary();
        List<IndexedVector.Decoder> decoders = decodeVectors(profile, vocabulary);
        IndexedWord word = new IndexedWord(profile, vocabulary, decoders, language);
        withWriteLock(() -> {
            removeWord(word.getId());
            words.put(word.getId(), word);
            getClassIndex(word).add(word, decoders);
            word.setInitialNeighbors(initialNeighbors.getOrDefault(word.getId(), InitialNeighbors.EMPTY));
            linkHomographs(word, word.getFrequency());
            splitTerm(word).forEach(part -> addToGroup(termsByPart, part, word));
            addToGroup(wordsBySpellingKey, word.getSpelling().getKey(), word);
        });
    }

    /** Removes a word's profile, if present. Its initial neighbors are kept. */
    public void remove(long id) {
        withWriteLock(() -> removeWord(id));
    }

    /** Sets a word's initial neighbors, or removes them if {@code neighbors} is null. */
    public void putInitialNeighbors(long id, @Nullable InitialNeighbors neighbors) {
        withWriteLock(() -> {
            if (neighbors == null) {
                initialNeighbors.remove(id);
            } else {
                initialNeighbors.put(id, neighbors);
            }
            IndexedWord word = words.get(id);
            if (word != null) {
                word.setInitialNeighbors(neighbors == null ? InitialNeighbors.EMPTY : neighbors);
            }
        });
    }

    /** Removes the postings of replaced profiles and rebuilds the dense columns, which speeds up later searches. */
    public void compact() {
        withWriteLock(() -> classIndexes.forEach(WordClassIndex::compact));
    }

    /** Implements {@link IndexReader#createSubstitute}. */
    @Nullable
    IndexedWord createSubstitute(Profile profile) {
        IndexedWord original = words.get(profile.word().computeId());
        if (original == null) {
            return null;
        }
        Vocabulary vocabulary = profile.readVocabulary();
        List<IndexedVector.Decoder> decoders = decodeVectors(profile, vocabulary);
        IndexedWord substitute = new IndexedWord(profile, vocabulary, decoders, language);
        substitute.slot = original.slot;
        System.arraycopy(original.homographFrequencies, 0, substitute.homographFrequencies, 0, WordClass.ALL.size());
        for (int code = 0; code < decoders.size(); code++) {
            getClassIndex(original).channels.get(code).resolveContexts(substitute, decoders.get(code).contextHashes);
        }
        return substitute;
    }

    private static List<IndexedVector.Decoder> decodeVectors(Profile profile, Vocabulary vocabulary) {
        return Channel.COMPARED.stream()
                .map(channel -> new IndexedVector.Decoder(channel, profile, vocabulary))
                .toList();
    }

    WordClassIndex getClassIndex(IndexedWord word) {
        return classIndexes.get(word.getWord().pos().getCode());
    }

    private void removeWord(long id) {
        IndexedWord word = words.remove(id);
        if (word == null) {
            return;
        }
        getClassIndex(word).remove(word);
        linkHomographs(word, 0);
        splitTerm(word).forEach(part -> removeFromGroup(termsByPart, part, word));
        removeFromGroup(wordsBySpellingKey, word.getSpelling().getKey(), word);
    }

    private static <K> void addToGroup(Map<K, Set<IndexedWord>> groups, K key, IndexedWord word) {
        groups.computeIfAbsent(key, _ -> HashSet.newHashSet(1)).add(word);
    }

    private static <K> void removeFromGroup(Map<K, Set<IndexedWord>> groups, K key, IndexedWord word) {
        groups.computeIfPresent(key, (_, group) -> group.remove(word) && group.isEmpty() ? null : group);
    }

    /** Records {@code frequency} in the homographs of {@code word}, and their frequencies in {@code word}. */
    private void linkHomographs(IndexedWord word, long frequency) {
        WordClass ownClass = word.getWord().pos();
        for (WordClass pos : WordClass.ALL) {
            IndexedWord homograph = pos == ownClass ? null : words.get(Word.computeId(word.getLemmaHash(), pos));
            if (homograph != null) {
                homograph.homographFrequencies[ownClass.getCode()] = frequency;
                word.homographFrequencies[pos.getCode()] = homograph.getFrequency();
            }
        }
    }

    /** Returns the parts of a multiword term, or an empty list for a single word. */
    private static List<String> splitTerm(IndexedWord word) {
        String lemma = word.getWord().lemma();
        return lemma.contains(" ") ? List.of(lemma.split(" ")) : List.of();
    }

    private void withWriteLock(Runnable action) {
        lock.writeLock().lock();
        try {
            action.run();
        } finally {
            lock.writeLock().unlock();
        }
    }
}
