package org.lexstream.topology.senses;

import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.InducedWord;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskContext;

/** The words of one task whose senses are out of date between full refreshes. It is stored. */
public final class SenseQueue {
    /** The relative change in frequency that makes the senses of a word stale. */
    private static final double STALE_SHARE = 0.05;

    private static final int MIN_STALE_CHANGE = 10;

    private final TaskContext task;
    private final StateTable<Long, Boolean> table;
    private final StateTable<Long, InducedWord> inducedWords;
    private final LongLinkedOpenHashSet wordIds = new LongLinkedOpenHashSet();

    public SenseQueue(TaskContext task) {
        this.task = task;
        table = task.tables().open(Tables.SENSE_QUEUE);
        inducedWords = task.tables().open(Tables.INDUCED_WORDS);
        table.forEach((wordId, _) -> wordIds.add(wordId.longValue()));
    }

    /**
     * Queues a word that was ranked live, if its senses may have changed.
     *
     * @param isCorrection whether a decision, a definition or a removal caused the ranking, and not new counts
     */
    public void addIfStale(long wordId, boolean isCorrection) {
        InducedWord current = SenseUpdater.findCandidate(task, wordId);
        InducedWord induced = inducedWords.get(wordId);
        boolean isStale = current == null || induced == null
                ? current != null || induced != null
                : isCorrection
                        || Math.abs(current.frequency() - induced.frequency())
                                >= Math.max(MIN_STALE_CHANGE, STALE_SHARE * induced.frequency());
        if (isStale && wordIds.add(wordId)) {
            table.put(wordId, true);
        }
    }

    boolean isEmpty() {
        return wordIds.isEmpty();
    }

    long getFirst() {
        return wordIds.firstLong();
    }

    void remove(long wordId) {
        if (wordIds.remove(wordId)) {
            table.delete(wordId);
        }
    }
}
