package org.lexstream.replica;

import java.util.List;
import java.util.Objects;
import org.lexstream.config.Settings;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.weighting.ContextMarginals;
import org.lexstream.distributional.weighting.EvidenceSpread;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.replica.MaterializedView.Listener;

/**
 * What the tasks of one process read of each other's work: the {@link MaterializedView}s, and the watermarks that say
 * how far they are up to date. One thread calls {@link #load} and {@link #apply}; any thread may read.
 */
public final class ReplicaViews {
    private final ReplicaReader reader;
    private final LexiconStateView lexiconState;
    private final MarginalsView marginals;
    private final IndexView index;
    private final EvidenceSpreadView evidenceSpread = new EvidenceSpreadView();
    private final CurationView curation;
    private final ConceptSpaceView concepts;
    private final List<MaterializedView> views;
    private final List<Listener<?, ?>> listeners;
    private final WatermarkTracker watermarks;

    /** Creates empty views of {@code reader} for a process with {@code processSettings}. */
    public ReplicaViews(ReplicaReader reader, Settings processSettings) {
        this.reader = reader;
        int partitionCount = processSettings.get(Settings.PARTITIONS);
        lexiconState = new LexiconStateView(processSettings);
        marginals = new MarginalsView(reader, partitionCount);
        index = new IndexView(processSettings.getMethodConfig());
        curation = new CurationView(index.getIndex());
        concepts = new ConceptSpaceView(reader, lexiconState::getSettings);
        views = List.of(lexiconState, marginals, index, evidenceSpread, curation, concepts);
        listeners = views.stream().flatMap(view -> view.getListeners().stream()).toList();
        watermarks = new WatermarkTracker(
                partitionCount, (watermark, value) -> views.forEach(view -> view.onWatermark(watermark, value)));
    }

    /** Replays the rows that the replica already holds. Call it once, before {@link #apply}. */
    public ReplicaViews load() {
        for (Listener<?, ?> listener : listeners) {
            byte[] prefix = {(byte) listener.table().code()};
            reader.scan(prefix, prefix, (key, value) -> {
                listener.accept(key, value);
                return true;
            });
        }
        reader.getTable(Tables.WATERMARKS).forEach(watermarks::update);
        views.forEach(MaterializedView::onLoaded);
        return this;
    }

    /** Applies rows that have just been written to the replica. */
    public void apply(List<ReplicaStore.Write> writes) {
        for (ReplicaStore.Write write : writes) {
            if (Tables.WATERMARKS.ownsKey(write.key())) {
                watermarks.update(
                        Tables.WATERMARKS.decodeKey(write.key()),
                        Objects.requireNonNullElse(Tables.WATERMARKS.decodeValue(write.value()), 0L));
            }
            for (Listener<?, ?> listener : listeners) {
                if (listener.table().ownsKey(write.key())) {
                    listener.accept(write.key(), write.value());
                }
            }
        }
    }

    /** Whether the stored rows are loaded and the concept space is built, before which no list can be ranked. */
    public boolean isLoaded() {
        return concepts.hasApplied(0);
    }

    public long getWatermark(Watermark watermark, int partition) {
        return watermarks.get(watermark.toKey(partition));
    }

    /** Whether every task that writes {@code watermark} has brought it to {@code value}. */
    public boolean hasReached(Watermark watermark, long value) {
        return watermarks.getMinimum(watermark) >= value;
    }

    /** This process's settings, overlaid with the lexicon's current ones. */
    public Settings getSettings() {
        return lexiconState.getSettings();
    }

    /** Whether an upgrade has yet to publish its first full refresh. */
    public boolean isUpgrading() {
        return lexiconState.isUpgrading();
    }

    public RefreshStatus getRefreshStatus() {
        return lexiconState.getRefreshStatus();
    }

    /** The marginals of the last full refresh. */
    public ContextMarginals getMarginals() {
        return marginals.getMarginals();
    }

    public NeighborIndex getIndex() {
        return index.getIndex();
    }

    public EvidenceSpread getEvidenceSpread() {
        return evidenceSpread.getSpread();
    }

    public CurationView getCuration() {
        return curation;
    }

    public ConceptSpaceView getConcepts() {
        return concepts;
    }

    public ReplicaReader getReader() {
        return reader;
    }
}
