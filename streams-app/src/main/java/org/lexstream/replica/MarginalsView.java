package org.lexstream.replica;

import java.util.List;
import org.lexstream.distributional.weighting.ContextMarginals;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.ChunkId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;

/** The sum of all tasks' marginals. It is replaced as a whole, once every task has published its share. */
final class MarginalsView implements MaterializedView {
    private final ReplicaReader reader;
    private final int partitionCount;
    private volatile ContextMarginals marginals = ContextMarginals.EMPTY;

    MarginalsView(ReplicaReader reader, int partitionCount) {
        this.partitionCount = partitionCount;
        this.reader = reader;
    }

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of();
    }

    @Override
    public void onWatermark(Watermark watermark, long value) {
        if (watermark.equals(RefreshPhase.MARGINALS.getWatermark())) {
            ReadOnlyTable<ChunkId, byte[]> chunks = reader.getTable(Tables.MARGINALS);
            marginals = ContextMarginals.sumChunks(
                    (partition, index) -> chunks.get(new ChunkId(partition, index)),
                    partitionCount,
                    reader.getScratchDirectory());
        }
    }

    ContextMarginals getMarginals() {
        return marginals;
    }
}
