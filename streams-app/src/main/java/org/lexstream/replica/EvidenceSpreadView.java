package org.lexstream.replica;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lexstream.distributional.weighting.EvidenceSpread;
import org.lexstream.protocol.Tables;
import org.lexstream.text.SentencePointer;

/** The numbers of documents and of sources, which ranking reads for every entry. */
final class EvidenceSpreadView implements MaterializedView {
    private final Map<Integer, Long> documentCounts = new HashMap<>();
    private final Map<Integer, long[]> recordCountsBySource = new HashMap<>();
    private volatile EvidenceSpread spread = EvidenceSpread.NONE;

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of(
                new Listener<>(Tables.INGESTION_STATS, (partition, stats) -> {
                    documentCounts.put(partition, stats == null ? 0 : stats.documents());
                    updateSpread();
                }),
                new Listener<>(Tables.SOURCE_COUNTS, (partition, counts) -> {
                    recordCountsBySource.compute(partition, (_, _) -> counts);
                    updateSpread();
                }));
    }

    private void updateSpread() {
        BitSet sources = new BitSet();
        for (long[] counts : recordCountsBySource.values()) {
            IntStream.range(0, counts.length)
                    .filter(source -> counts[source] > 0)
                    .forEach(sources::set);
        }
        sources.clear(SentencePointer.UNKNOWN_SOURCE);
        spread = new EvidenceSpread(
                documentCounts.values().stream().mapToLong(Long::longValue).sum(), sources.cardinality());
    }

    EvidenceSpread getSpread() {
        return spread;
    }
}
