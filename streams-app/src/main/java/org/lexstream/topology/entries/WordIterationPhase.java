package org.lexstream.topology.entries;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.text.WordClass;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.PhaseHandler;

/**
 * A refresh phase that visits words by class, and then by id. The words of one class read the same part of the index,
 * which thus stays in the processor's cache. The cursor is the lowest sort key that is not yet visited.
 */
final class WordIterationPhase implements PhaseHandler {
    /** A sort key has the class code in its high bits, and the id's high bits below them. */
    private static final int CLASS_BITS = 4;

    /** The work for one word. */
    interface Visitor {
        void visit(long wordId, boolean backfill);
    }

    private record KeyedWord(long sortKey, long wordId) {}

    private final NeighborIndex index;
    private final BooleanSupplier readiness;
    private final Supplier<long[]> wordIds;
    private final Visitor visitor;

    /** The words that remain in this run of the phase, in descending order of key. */
    private @Nullable List<KeyedWord> remainingWords;

    /** {@code wordIds} is called once for each run of the phase, and again after a restart. */
    WordIterationPhase(NeighborIndex index, BooleanSupplier readiness, Supplier<long[]> wordIds, Visitor visitor) {
        this.index = index;
        this.readiness = readiness;
        this.wordIds = wordIds;
        this.visitor = visitor;
    }

    @Override
    public boolean isReady(PhaseProgress progress) {
        return readiness.getAsBoolean();
    }

    @Override
    public OptionalLong runSlice(PhaseProgress progress, Deadline deadline) {
        List<KeyedWord> words = remainingWords;
        if (words == null || words.getLast().sortKey != progress.cursor()) {
            words = listWordsFrom(progress.cursor());
            remainingWords = words;
        }
        while (!words.isEmpty()) {
            visitor.visit(words.getLast().wordId, progress.backfill());
            words.removeLast();
            if (!words.isEmpty() && !deadline.hasTimeLeft()) {
                return OptionalLong.of(words.getLast().sortKey);
            }
        }
        remainingWords = null;
        return OptionalLong.empty();
    }

    /** A word without a profile is last, so one that loses its profile before a restart is still visited. */
    private List<KeyedWord> listWordsFrom(long cursor) {
        long[] ids = wordIds.get();
        List<KeyedWord> words = new ArrayList<>(ids.length);
        try (IndexReader reader = index.openReader()) {
            for (long id : ids) {
                IndexedWord word = reader.findWord(id);
                long classCode = word == null
                        ? WordClass.ALL.size()
                        : word.getWord().pos().getCode();
                words.add(new KeyedWord(classCode << (Long.SIZE - CLASS_BITS) | id >>> CLASS_BITS, id));
            }
        }
        words.removeIf(word -> word.sortKey < cursor);
        words.sort(Comparator.comparingLong(KeyedWord::sortKey).reversed());
        return words;
    }
}
