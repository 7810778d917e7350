package org.lexstream.concordance.index;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands the distinct record keys of some journal entries to several threads, in order. Thread-safe. */
final class ChangeQueue {
    private final List<IndexStorage.Change> changes;
    private final Set<String> polledKeys = new HashSet<>();
    private int polledCount;

    ChangeQueue(List<IndexStorage.Change> changes) {
        this.changes = changes;
    }

    /** Returns the next key that was not returned before, or null at the end. */
    synchronized @Nullable String pollKey() {
        while (polledCount < changes.size()) {
            String key = changes.get(polledCount++).recordKey();
            if (polledKeys.add(key)) {
                return key;
            }
        }
        return null;
    }

    synchronized Set<String> getPolledKeys() {
        return polledKeys;
    }

    synchronized List<IndexStorage.Change> getPolledChanges() {
        return changes.subList(0, polledCount);
    }
}
