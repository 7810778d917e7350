package org.lexstream.replica;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Optional;
import org.lexstream.io.ByteSink;
import org.lexstream.io.Hashes;
import org.lexstream.protocol.ContextModelChunk;
import org.lexstream.protocol.ContextModelIds;
import org.lexstream.protocol.Tables;
import org.lexstream.senses.ContextModel;
import org.lexstream.senses.SenseInducer;
import org.lexstream.text.WordClass;

/** Reads the {@link ContextModel}s of a replica. Thread-safe. */
public record ContextModelReader(ReplicaReader replica) {
    private static final int MAX_CACHED_MODELS = 2 * SenseInducer.CLASSES.size();

    /** The most recently used last. An id is a content hash, so all tasks and queries of a process share the cache. */
    private static final LinkedHashMap<Long, SoftReference<ContextModel>> CACHE = new LinkedHashMap<>();

    public ContextModelIds getModelIds(WordClass pos) {
        return replica.getTable(Tables.CONTEXT_MODEL_IDS).getOrDefault(pos.name(), ContextModelIds.EMPTY);
    }

    /** Returns the model of the last full refresh; empty if {@code pos} had too few frequent words. */
    public Optional<ContextModel> findCurrentModel(WordClass pos) {
        return findModel(getModelIds(pos).current());
    }

    /** Returns empty if the replica does not hold the whole model. */
    public Optional<ContextModel> findModel(long modelId) {
        if (modelId == ContextModelIds.NONE) {
            return Optional.empty();
        }
        synchronized (CACHE) {
            Optional<ContextModel> model = Optional.ofNullable(CACHE.get(modelId))
                    .map(SoftReference::get)
                    .or(() -> readModel(modelId));
            model.ifPresent(found -> CACHE.putLast(modelId, new SoftReference<>(found)));
            if (CACHE.size() > MAX_CACHED_MODELS) {
                CACHE.pollFirstEntry();
            }
            return model;
        }
    }

    private Optional<ContextModel> readModel(long modelId) {
        ByteSink bytes = new ByteSink();
        replica.getTable(Tables.CONTEXT_MODEL_CHUNKS)
                .forEach(ContextModelChunk.prefixOfModel(modelId), (_, chunk) -> bytes.writeBytes(chunk));
        return Hashes.of(bytes.array(), 0, bytes.size()) == modelId
                ? Optional.of(new ContextModel(bytes.toArray()))
                : Optional.empty();
    }
}
