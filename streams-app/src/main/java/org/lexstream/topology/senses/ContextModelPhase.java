package org.lexstream.topology.senses;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.io.Hashes;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.ContextModelChunk;
import org.lexstream.protocol.ContextModelIds;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ContextModelReader;
import org.lexstream.senses.ContextModel;
import org.lexstream.senses.ContextModelTrainer;
import org.lexstream.senses.SenseInducer;
import org.lexstream.text.WordClass;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.PhaseHandler;
import org.lexstream.topology.support.TaskContext;

/**
 * Trains and publishes the {@link ContextModel} of each word class that this task owns. Its position is on the heap, so
 * after a restart it starts again, which changes no result.
 */
public final class ContextModelPhase implements PhaseHandler {
    private static final int CHUNK_BYTES = 512 * 1024;

    private final TaskContext task;
    private final ContextModelReader models;
    private final TableWriter<ContextModelChunk, byte[]> chunks;
    private final InstancePool<SenseInducer> inducers;

    /** The classes that remain. Training for the first has begun if {@link #trainer} is not null. */
    private final ArrayDeque<WordClass> pendingClasses = new ArrayDeque<>();

    private @Nullable ContextModelTrainer trainer;
    private @Nullable SenseInducer inducer;

    public ContextModelPhase(TaskContext task, InstancePool<SenseInducer> inducers) {
        this.task = task;
        this.inducers = inducers;
        models = new ContextModelReader(task.views().getReader());
        chunks = task.tables().openReplicaWriter(Tables.CONTEXT_MODEL_CHUNKS);
    }

    @Override
    public OptionalLong runSlice(PhaseProgress progress, Deadline deadline) {
        if (pendingClasses.isEmpty()) {
            inducers.clear();
            pendingClasses.addAll(listOwnedClasses());
        }
        while (!pendingClasses.isEmpty()) {
            runStep(pendingClasses.getFirst());
            if (!pendingClasses.isEmpty() && !deadline.hasTimeLeft()) {
                return OptionalLong.of(PhaseProgress.START);
            }
        }
        return OptionalLong.empty();
    }

    /** Nouns take as long as the other two classes, so of two tasks the first has only them. */
    private List<WordClass> listOwnedClasses() {
        return SenseInducer.CLASSES.stream()
                .filter(pos -> task.getSettings().get(Settings.PRESET).inducesSenses()
                        && Math.min(SenseInducer.CLASSES.indexOf(pos), task.partitionCount() - 1) == task.partition())
                .toList();
    }

    private void runStep(WordClass pos) {
        if (trainer == null) {
            if (!task.views().getReader().getCorpusIndex().applyNextChanges()) {
                trainer = createTrainer(pos);
            }
        } else if (!trainer.runStep()) {
            publishModel(pos, trainer.getEncodedModel());
            inducers.releaseInstance(requireNonNull(inducer));
            inducer = null;
            trainer = null;
            pendingClasses.removeFirst();
        }
    }

    private ContextModelTrainer createTrainer(WordClass pos) {
        List<IndexedWord> words;
        try (IndexReader reader = task.views().getIndex().openReader()) {
            words = reader.getWords().stream()
                    .filter(word -> word.getWord().pos() == pos)
                    .toList();
        }
        inducer = inducers.acquireInstance(() -> SenseUpdater.createInducer(task));
        return new ContextModelTrainer(words, task.views().getReader().getCorpusIndex(), inducer);
    }

    /** Writes the chunks before the id, so that a replica with the id has the model. */
    private void publishModel(WordClass pos, byte[] bytes) {
        ContextModelIds stored = models.getModelIds(pos);
        long id = bytes.length == 0 ? ContextModelIds.NONE : Hashes.of(bytes, 0, bytes.length);
        if (id == stored.current()) {
            return;
        }
        if (id != stored.previous()) {
            task.views()
                    .getReader()
                    .getTable(Tables.CONTEXT_MODEL_CHUNKS)
                    .forEach(ContextModelChunk.prefixOfModel(stored.previous()), (key, _) -> chunks.delete(key));

            for (int start = 0; start < bytes.length; start += CHUNK_BYTES) {
                chunks.put(
                        new ContextModelChunk(id, start / CHUNK_BYTES),
                        Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + CHUNK_BYTES)));
            }
        }
        task.tables()
                .openReplicaWriter(Tables.CONTEXT_MODEL_IDS)
                .put(pos.name(), new ContextModelIds(id, stored.current()));
    }
}
