package org.lexstream.ranking;

import java.util.List;
import java.util.Optional;

/**
 * A change in the membership of an entry's top neighbors, as reported on the changes topic.
 *
 * @param entered the lemmas that joined the top
 * @param left the lemmas that left it
 */
public record EntryChange(Type type, List<String> entered, List<String> left) {
    /** The kind of change. */
    public enum Type {
        NEW,
        REMOVED,
        /** More than half of the top neighbors left. */
        DRIFTED,
        NEIGHBORS
    }

    /** Returns the change from {@code before} to {@code after}, or empty if both have the same set of top neighbors. */
    public static Optional<EntryChange> between(PublishedEntryState before, PublishedEntryState after) {
        List<String> entered = subtractLemmas(after.topNeighbors(), before.topNeighbors());
        List<String> left = subtractLemmas(before.topNeighbors(), after.topNeighbors());
        if (entered.isEmpty() && left.isEmpty()) {
            return Optional.empty();
        }
        Type type;
        if (!before.isPublished()) {
            type = Type.NEW;
        } else if (!after.isPublished()) {
            type = Type.REMOVED;
        } else if (left.size() > PublishedEntryState.TOP_COUNT / 2) {
            type = Type.DRIFTED;
        } else {
            type = Type.NEIGHBORS;
        }
        return Optional.of(new EntryChange(type, entered, left));
    }

    private static List<String> subtractLemmas(List<String> lemmas, List<String> excluded) {
        return lemmas.stream().filter(lemma -> !excluded.contains(lemma)).toList();
    }
}
