package org.lexstream.topology.entries;

import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.ArrayDeque;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.ranking.DefinitionDependents;
import org.lexstream.replica.ConceptSpaceView;
import org.lexstream.text.Word;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;

/**
 * Applies changed definitions in one ranking task: first to the vectors of the dependent words, then to the
 * lists that hold those words. The sequence that is fully applied is stored, so a restart repeats the rest.
 */
final class DefinitionChangeQueue {
    private final TaskContext task;
    private final EntryUpdater updater;
    private final ConceptSpaceView concepts;
    private final StoredCounter appliedSequence;
    private final ArrayDeque<Word> pendingVectors = new ArrayDeque<>();
    private final LongLinkedOpenHashSet pendingLists = new LongLinkedOpenHashSet();

    /** The sequence that is applied once both queues are empty. */
    private long targetSequence;

    DefinitionChangeQueue(TaskContext task, EntryUpdater updater) {
        this.task = task;
        this.updater = updater;
        concepts = task.views().getConcepts();
        appliedSequence = task.tables().openCounter("definitions-applied");
        targetSequence = appliedSequence.get();
    }

    /** Whether the entries reflect the definitions up to {@code sequence} of {@code LIVE_REFERENCES}. */
    boolean hasApplied(long sequence) {
        return appliedSequence.get() >= sequence;
    }

    long getAppliedSequence() {
        return appliedSequence.get();
    }

    void runSlice(Deadline deadline) {
        if (hasApplied(targetSequence)) {
            concepts.findChangesSince(targetSequence).ifPresent(this::queueChanges);
        }
        while (!isEmpty() && deadline.hasTimeLeft()) {
            if (pendingVectors.isEmpty()) {
                updater.applyDefinitions(pendingLists.removeFirstLong());
            } else {
                updater.updateVector(pendingVectors.remove());
            }
            task.scheduler().requestCommit();
        }
        if (isEmpty()) {
            appliedSequence.set(targetSequence);
        } else {
            task.scheduler().scheduleWork();
        }
    }

    private boolean isEmpty() {
        return pendingVectors.isEmpty() && pendingLists.isEmpty();
    }

    private void queueChanges(ConceptSpaceView.Changes changes) {
        targetSequence = changes.sequence();

        for (Word word : changes.words()) {
            long wordId = word.computeId();

            if (updater.isOwned(wordId)) {
                pendingVectors.add(word);
                pendingLists.add(wordId);
            }
        }
        if (!changes.words().isEmpty()) {
            ConceptSpace space = concepts.getSpace();
            try (IndexReader reader = task.views().getIndex().openReader()) {
                DefinitionDependents.findAffectedIds(reader, space, changes.words())
                        .longStream()
                        .filter(updater::isOwned)
                        .forEach(pendingLists::add);
            }
        }
    }
}
