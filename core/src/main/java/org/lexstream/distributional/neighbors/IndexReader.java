package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.weighting.Profile;

/**
 * A consistent view of a {@link NeighborIndex}. It holds the read lock until it is closed, so keep it open only briefly
 * and use it on the thread that opened it. Returned collections are views that are valid until {@link #close}.
 */
public final class IndexReader implements AutoCloseable {
    private final Lock readLock;
    private @Nullable NeighborIndex index;

    IndexReader(NeighborIndex index, Lock readLock) {
        this.index = index;
        this.readLock = readLock;
        readLock.lock();
    }

    public @Nullable IndexedWord findWord(long id) {
        return getIndex().words.get(id);
    }

    /**
     * Returns a word that can be searched with other contexts than its own, without changing the index. The result is
     * valid until {@link #close}, and is null if the word of {@code profile} is not indexed.
     */
    public @Nullable IndexedWord createSubstitute(Profile profile) {
        return getIndex().createSubstitute(profile);
    }

    /** Returns every word that has a profile, in unspecified order. */
    public Collection<IndexedWord> getWords() {
        return Collections.unmodifiableCollection(getIndex().words.values());
    }

    /** Returns a new set of the ids that have a profile or initial neighbors. */
    public LongSet getIds() {
        LongSet ids = new LongOpenHashSet(getIndex().words.keySet());
        ids.addAll(getIndex().initialNeighbors.keySet());
        return ids;
    }

    /** Returns a word's published initial neighbors, which are empty if it has none. */
    public InitialNeighbors getInitialNeighbors(long id) {
        return getIndex().initialNeighbors.getOrDefault(id, InitialNeighbors.EMPTY);
    }

    /** Returns the multiword terms that have {@code lemma} as a part, in unspecified order. */
    public Set<IndexedWord> findTermsContaining(String lemma) {
        return Collections.unmodifiableSet(getIndex().termsByPart.getOrDefault(lemma, Set.of()));
    }

    /** Returns the words of all classes whose {@link Spelling#getKey} is {@code key}, in unspecified order. */
    public Set<IndexedWord> findBySpellingKey(long key) {
        return Collections.unmodifiableSet(getIndex().wordsBySpellingKey.getOrDefault(key, Set.of()));
    }

    /** Returns a new list of the words whose initial neighbors include any of {@code neighborIds}. Scans every list. */
    public LongList findReverseNeighbors(LongSet neighborIds) {
        LongArrayList ids = new LongArrayList();
        getIndex().initialNeighbors.long2ObjectEntrySet().fastForEach(entry -> {
            for (long neighborId : entry.getValue().wordIds()) {
                if (neighborIds.contains(neighborId)) {
                    ids.add(entry.getLongKey());
                    break;
                }
            }
        });
        return ids;
    }

    WordClassIndex getClassIndex(IndexedWord word) {
        return getIndex().getClassIndex(word);
    }

    @Override
    public void close() {
        if (index != null) {
            index = null;
            readLock.unlock();
        }
    }

    private NeighborIndex getIndex() {
        if (index == null) {
            throw new IllegalStateException("the IndexReader is closed");
        }
        return index;
    }
}
