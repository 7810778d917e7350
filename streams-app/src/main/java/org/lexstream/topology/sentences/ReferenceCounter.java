package org.lexstream.topology.sentences;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.counting.SentenceDelta.Operation;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.SentenceReferences;
import org.lexstream.protocol.SentenceReferences.DuplicateKey;
import org.lexstream.protocol.SentenceReferences.SentenceId;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskTables;

/**
 * Counts the records that contain each distinct sentence. A sentence cites the lowest of their pointers, which does not
 * depend on the order of arrival. The caller stores the {@link SentenceReferences}.
 */
final class ReferenceCounter {
    /**
     * @param operation {@code ADD} for the first reference, {@code REMOVE} for the last, {@code REPOINT} if the cited
     *     one changes, and otherwise {@code SKIP}
     * @param references null after the last
     */
    record Update(Operation operation, @Nullable SentenceReferences references) {}

    private final StateTable<DuplicateKey, Long> duplicates;

    ReferenceCounter(TaskTables tables) {
        duplicates = tables.open(Tables.SENTENCE_DUPLICATES);
    }

    /** Adds or removes the reference {@code pointer} to a sentence whose references were {@code previous}. */
    Update updateReferences(SentenceId id, @Nullable SentenceReferences previous, int pointer, boolean isAdded) {
        return isAdded ? addReference(id, previous, pointer) : removeReference(id, requireNonNull(previous), pointer);
    }

    private Update addReference(SentenceId id, @Nullable SentenceReferences previous, int pointer) {
        if (previous == null) {
            return new Update(Operation.ADD, new SentenceReferences(1, pointer));
        }
        boolean isLowest = Integer.compareUnsigned(pointer, previous.citedPointer()) < 0;
        addToDuplicateCount(new DuplicateKey(id, isLowest ? previous.citedPointer() : pointer), 1);
        return new Update(
                isLowest ? Operation.REPOINT : Operation.SKIP,
                new SentenceReferences(previous.count() + 1, isLowest ? pointer : previous.citedPointer()));
    }

    private Update removeReference(SentenceId id, SentenceReferences previous, int pointer) {
        if (previous.count() == 1) {
            return new Update(Operation.REMOVE, null);
        }
        DuplicateKey own = new DuplicateKey(id, pointer);
        if (duplicates.contains(own)) {
            addToDuplicateCount(own, -1);
            return new Update(Operation.SKIP, new SentenceReferences(previous.count() - 1, previous.citedPointer()));
        }
        DuplicateKey successor =
                duplicates.findNextKey(DuplicateKey.prefixOf(id), own).orElseThrow();
        addToDuplicateCount(successor, -1);
        return new Update(Operation.REPOINT, new SentenceReferences(previous.count() - 1, successor.pointer()));
    }

    private void addToDuplicateCount(DuplicateKey key, int delta) {
        long count = duplicates.getOrDefault(key, 0L) + delta;
        duplicates.put(key, count == 0 ? null : count);
    }
}
