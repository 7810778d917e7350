package org.lexstream.replica;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Setting;
import org.lexstream.config.Settings;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.text.Word;

/**
 * The concept space of one process, kept current with the replicated definitions.
 *
 * <p>Learning can take seconds, which neither the replica's thread nor a task may spend, so it runs on an executor and
 * tasks poll its progress. Each run takes all definitions that have arrived since the previous one, so batches grow with the backlog.
 * Progress is a sequence of {@link Watermark#LIVE_REFERENCES}.
 */
public final class ConceptSpaceView implements MaterializedView, AutoCloseable {
    private static final long NOT_BUILT = -1;
    private static final List<Setting<?>> LEARNING_SETTINGS =
            List.of(Settings.INVENTORY, Settings.INVENTORY_VERSION, Settings.ANTONYMY);

    /** The words whose vectors or links may have changed, up to {@code sequence}. */
    public record Changes(long sequence, List<Word> words) {}

    private final ReplicaReader reader;
    private final Supplier<Settings> currentSettings;

    /** Encoded definitions by sense id, null for a deletion, that no watermark has covered yet. */
    private final Map<String, byte @Nullable []> definitionsAfterWatermark = new HashMap<>();

    /** The same, covered by a watermark but not yet learned. */
    private Map<String, byte @Nullable []> pendingDefinitions = new HashMap<>();

    private final Object2LongOpenHashMap<Word> changedAtSequence = new Object2LongOpenHashMap<>();
    private Settings settings;
    private long watermarkSequence;
    private long refreshSequence;
    private long appliedSequence = NOT_BUILT;
    private boolean loaded;
    private boolean learning;
    private boolean closed;
    private @Nullable Executor executor;
    private @Nullable Path cacheDirectory;
    private @Nullable ConceptSpace space;
    private @Nullable Throwable failure;

    ConceptSpaceView(ReplicaReader reader, Supplier<Settings> currentSettings) {
        this.reader = reader;
        this.currentSettings = currentSettings;
        this.settings = currentSettings.get();
    }

    /** Starts learning on background threads. {@code newCacheDirectory} keeps what is learned from WordNet. */
    public ConceptSpaceView start(Path newCacheDirectory) {
        return start(
                newCacheDirectory,
                run -> Thread.ofPlatform().daemon().name("lexstream-concepts").start(run));
    }

    /** Starts learning on {@code newExecutor}, one run at a time. */
    public synchronized ConceptSpaceView start(@Nullable Path newCacheDirectory, Executor newExecutor) {
        cacheDirectory = newCacheDirectory;
        executor = newExecutor;
        startLearningIfNeeded();
        return this;
    }

    /** Blocks until the space is built. A task avoids that by asking {@link #hasApplied} first. */
    public synchronized ConceptSpace getSpace() {
        while (!hasApplied(0)) {
            if (closed) {
                throw new IllegalStateException("the lexicon is closed");
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while waiting for the concept space", e);
            }
        }
        return requireNonNull(space);
    }

    /** Whether the space is built, and holds the definitions up to {@code sequence}. */
    public synchronized boolean hasApplied(long sequence) {
        if (failure != null) {
            throw new IllegalStateException("cannot learn the conceptual vectors", failure);
        }
        return appliedSequence >= sequence;
    }

    /** Whether the space holds the definitions that came before the barrier of the latest full refresh. */
    public synchronized boolean coversLastRefresh() {
        return hasApplied(refreshSequence);
    }

    /** Empty if the space holds nothing after {@code sequence}. */
    public synchronized Optional<Changes> findChangesSince(long sequence) {
        if (appliedSequence <= sequence) {
            return Optional.empty();
        }
        List<Word> words = changedAtSequence.object2LongEntrySet().stream()
                .filter(change -> change.getLongValue() > sequence)
                .map(Map.Entry::getKey)
                .toList();
        return Optional.of(new Changes(appliedSequence, words));
    }

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of(
                new Listener<>(Tables.MANIFEST.withRawValues(), (_, _) -> applySettings()),
                new Listener<>(Tables.DEFINITIONS.withRawValues(), this::applyDefinition));
    }

    private synchronized void applySettings() {
        Settings next = currentSettings.get();
        if (LEARNING_SETTINGS.stream().anyMatch(setting -> !next.get(setting).equals(settings.get(setting)))) {
            settings = next;
            appliedSequence = NOT_BUILT;
            startLearningIfNeeded();
        }
    }

    private synchronized void applyDefinition(String senseId, byte @Nullable [] definition) {
        // The first build reads the stored definitions itself.
        if (loaded) {
            definitionsAfterWatermark.put(senseId, definition);
        }
    }

    @Override
    public synchronized void onWatermark(Watermark watermark, long value) {
        if (watermark.equals(Watermark.LIVE_REFERENCES)) {
            pendingDefinitions.putAll(definitionsAfterWatermark);
            definitionsAfterWatermark.clear();
            watermarkSequence = value;
            startLearningIfNeeded();
        } else if (watermark.equals(Watermark.REFERENCES)) {
            refreshSequence = watermarkSequence;
        }
    }

    @Override
    public synchronized void onLoaded() {
        loaded = true;
        // The stored watermarks are replayed in no particular order.
        refreshSequence = watermarkSequence;
        startLearningIfNeeded();
    }

    private void startLearningIfNeeded() {
        if (executor != null && loaded && !learning && !closed && appliedSequence < watermarkSequence) {
            learning = true;
            executor.execute(() -> {
                try {
                    learnBatch();
                } catch (RuntimeException | Error e) {
                    recordFailure(e);
                }
            });
        }
    }

    @SuppressWarnings("ReferenceEquality") // Changed settings are a new object.
    private void learnBatch() {
        Settings batchSettings;
        ConceptSpace target;
        Map<String, byte @Nullable []> batch;
        long sequence;
        synchronized (this) {
            batchSettings = settings;
            target = appliedSequence == NOT_BUILT ? null : space;
            batch = pendingDefinitions;
            sequence = watermarkSequence;
            pendingDefinitions = new HashMap<>();
        }
        Set<Word> changedWords;
        long changeSequence = sequence;
        if (target == null) {
            target = ConceptSpaces.createCurrentSpace(batchSettings, cacheDirectory, reader);
            changedWords = target.getDefinedWords();
            // The replica may be ahead of the watermark, and applying its next batch would then report no change.
            changeSequence++;
        } else {
            changedWords = ConceptSpaces.applyDefinitions(target, batch);
        }
        synchronized (this) {
            for (Word word : changedWords) {
                changedAtSequence.put(word, changeSequence);
            }
            space = target;
            appliedSequence = batchSettings == settings ? sequence : NOT_BUILT;
            learning = false;
            notifyAll();
            startLearningIfNeeded();
        }
    }

    private synchronized void recordFailure(Throwable cause) {
        failure = cause;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
