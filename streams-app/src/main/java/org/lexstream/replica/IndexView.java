package org.lexstream.replica;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.ranking.MethodConfig;

/**
 * The index of all published profiles and initial neighbors.
 *
 * <p>The stored words below the threshold that the process starts with are not loaded, since the refresh that follows a
 * raised threshold removes them. So a raised threshold lets a lexicon start on a heap that it had outgrown.
 */
final class IndexView implements MaterializedView {
    private final NeighborIndex index;
    private final int initialThreshold;
    private LongSet skippedWordIds = new LongOpenHashSet();
    private boolean isLoaded;

    IndexView(MethodConfig config) {
        index = new NeighborIndex(config.counting().language());
        initialThreshold = config.weighting().threshold();
    }

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of(
                new Listener<>(Tables.PROFILES, this::applyProfile),
                new Listener<>(Tables.INITIAL_NEIGHBORS, this::applyInitialNeighbors));
    }

    private void applyProfile(long wordId, @Nullable Profile profile) {
        if (profile == null) {
            index.remove(wordId);
        } else if (!isLoaded && profile.frequency() < initialThreshold) {
            skippedWordIds.add(wordId);
        } else {
            index.put(profile);
        }
    }

    private void applyInitialNeighbors(long wordId, @Nullable InitialNeighbors neighbors) {
        // An empty list keeps the id in the index, so that the refresh deletes the stored list.
        index.putInitialNeighbors(wordId, skippedWordIds.contains(wordId) ? InitialNeighbors.EMPTY : neighbors);
    }

    @Override
    public void onWatermark(Watermark watermark, long value) {
        if (watermark.equals(RefreshPhase.PROFILES.getWatermark())) {
            index.compact();
        }
    }

    @Override
    public void onLoaded() {
        isLoaded = true;
        skippedWordIds = LongSet.of();
    }

    NeighborIndex getIndex() {
        return index;
    }
}
