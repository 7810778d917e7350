package org.lexstream.topology.senses;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordSenses;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.InducedWord;
import org.lexstream.protocol.Tables;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.replica.ContextModelReader;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.senses.ContextModel;
import org.lexstream.senses.DescribedSense;
import org.lexstream.senses.Induction;
import org.lexstream.senses.SenseDescriber;
import org.lexstream.senses.SenseInducer;
import org.lexstream.senses.SenseTagger;
import org.lexstream.text.Word;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskScheduler;

/** Induces and describes the senses of one ranking task's words, from the replica and the task's entries. */
public final class SenseUpdater {
    /** Live work waits while the corpus index lags by this many records, which its own thread then indexes. */
    private static final int MAX_INDEX_BACKLOG = 200;

    /** Batches the words that become stale within this time, and lets their documents reach the replica. */
    private static final int LIVE_DELAY_MILLIS = 1_000;

    private final TaskContext task;
    private final SenseQueue queue;
    private final InstancePool<SenseInducer> inducers;
    private final Supplier<EntryRanker> ranker;
    private final SensePublisher publisher;
    private final ReplicaReader replica;
    private final ReadOnlyTable<Word, Entry> entries;
    private final StateTable<Long, InducedWord> inducedWords;

    /** When the queued words are due; 0 if the queue was empty at the last slice. */
    private long dueMillis;

    public SenseUpdater(
            TaskContext task, SenseQueue queue, InstancePool<SenseInducer> inducers, Supplier<EntryRanker> ranker) {
        this.task = task;
        this.queue = queue;
        this.inducers = inducers;
        this.ranker = ranker;
        publisher = new SensePublisher(task);
        replica = task.views().getReader();
        entries = task.tables().open(Tables.ENTRIES);
        inducedWords = task.tables().open(Tables.INDUCED_WORDS);
    }

    static SenseInducer createInducer(TaskContext task) {
        return new SenseInducer(
                task.getSettings().getMethodConfig().counting().language(),
                task.views().getReader().getTable(Tables.PROFILES)::get);
    }

    /** Returns the word {@code wordId} with its current frequency, or null if it cannot have senses. */
    static @Nullable InducedWord findCandidate(TaskContext task, long wordId) {
        try (IndexReader reader = task.views().getIndex().openReader()) {
            IndexedWord word = reader.findWord(wordId);
            return word != null
                            && word.getFrequency() >= SenseInducer.MIN_SENTENCES
                            && SenseInducer.isEligible(word.getWord())
                            && task.getSettings().get(Settings.PRESET).inducesSenses()
                    ? new InducedWord(word.getWord(), word.getFrequency())
                    : null;
        }
    }

    /** Indexes the next documents of a backlog. Returns whether the corpus index and the concept space are now current. */
    public boolean prepareRefresh() {
        return !task.getSettings().get(Settings.PRESET).inducesSenses()
                || (!replica.getCorpusIndex().applyNextChanges()
                        && task.views().getConcepts().coversLastRefresh());
    }

    /** Returns the ids of the words that a full refresh visits: those that can have senses, and those that could. */
    public long[] listWordIds() {
        LongSet ids;
        try (IndexReader reader = task.views().getIndex().openReader()) {
            ids = reader.getIds();
        }
        ids.removeIf((long id) -> WordPartitioner.getPartition(id, task.partitionCount()) != task.partition()
                || findCandidate(task, id) == null);
        inducedWords.forEach((wordId, _) -> ids.add(wordId.longValue()));
        return ids.toLongArray();
    }

    public boolean hasLiveWork() {
        return !queue.isEmpty();
    }

    /**
     * Updates stale words for one slice, and schedules the processor's next work while any remain.
     *
     * @param isIdle whether the task has no work on lists, which goes first
     */
    public void runLiveSlice(boolean isIdle) {
        TaskScheduler scheduler = task.scheduler();
        if (queue.isEmpty()) {
            dueMillis = 0;
            return;
        }
        if (dueMillis == 0) {
            dueMillis = scheduler.getCurrentMillis() + LIVE_DELAY_MILLIS;
        }
        long delayMillis = dueMillis - scheduler.getCurrentMillis();
        if (delayMillis > 0
                || !isIdle
                || replica.getCorpusIndex().countPendingChanges(MAX_INDEX_BACKLOG) == MAX_INDEX_BACKLOG) {
            scheduler.scheduleWork(delayMillis > 0 ? delayMillis : LIVE_DELAY_MILLIS);
            return;
        }
        Deadline deadline = scheduler.startBackgroundSlice();
        do {
            updateSenses(queue.getFirst());
        } while (!queue.isEmpty() && deadline.hasTimeLeft());
        scheduler.requestCommit();
        scheduler.scheduleWork();
    }

    /** Publishes or removes the senses of a word. */
    public void updateSenses(long wordId) {
        queue.remove(wordId);
        InducedWord previous = inducedWords.get(wordId);
        InducedWord current = findCandidate(task, wordId);
        Entry entry = current == null ? null : entries.get(current.word());
        if (current != null && entry != null) {
            if (!current.equals(previous)) {
                inducedWords.put(wordId, current);
            }
            publishSenses(current.word(), entry);
        } else if (previous != null) {
            inducedWords.delete(wordId);
            publisher.removeSenses(previous.word());
        }
    }

    private void publishSenses(Word word, Entry entry) {
        SenseInducer inducer = inducers.acquireInstance(() -> createInducer(task));
        try {
            new ContextModelReader(replica)
                    .findCurrentModel(word.pos())
                    .flatMap(model -> replica.getCorpusIndex()
                            .runQuery(snapshot -> inducer.induceSenses(word, snapshot, model)
                                    .flatMap(induction -> describeSenses(word, entry, induction, model, snapshot))))
                    .ifPresentOrElse(
                            result -> publisher.publishSenses(word, result.senses, result.tagger),
                            () -> publisher.removeSenses(word));
        } finally {
            inducers.releaseInstance(inducer);
        }
    }

    private record Result(WordSenses senses, @Nullable SenseTagger tagger) {}

    /** Returns empty if the word has just lost its profile. */
    private Optional<Result> describeSenses(
            Word word, Entry entry, Induction induction, ContextModel model, IndexSnapshot snapshot) {
        ConceptSpace space = task.views().getConcepts().getSpace();
        SenseDescriber describer = new SenseDescriber(
                ranker.get(),
                task.views().getIndex(),
                task.views().getCuration().getRules(),
                space);
        Optional<List<DescribedSense>> senses;
        if (induction.getSenseCount() == 1) {
            List<Word> neighbors = entry.getNeighbors().stream()
                    .map(neighbor -> new Word(neighbor.getLemma(), word.pos()))
                    .toList();
            senses = Optional.of(List.of(describer.describeOnlySense(word, induction, neighbors)));
        } else {
            senses = replica.getTable(Tables.PROFILES)
                    .find(word.computeId())
                    .map(profile -> describer.describeSenses(profile, induction, model));
        }
        SenseRecordBuilder builder = new SenseRecordBuilder(
                word, space, replica.getTable(Tables.DEFINITIONS), snapshot.createSentenceReader());
        return senses.map(described -> new Result(builder.buildRecord(described), induction.tagger()));
    }
}
