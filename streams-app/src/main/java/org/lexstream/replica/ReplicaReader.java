package org.lexstream.replica;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.config.Manifest;
import org.lexstream.protocol.KeyValueReader;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;

/** Read access to the replicated {@link Tables}, as committed. Thread-safe. */
public interface ReplicaReader extends KeyValueReader {
    /** The value of {@code watermark} in one task; 0 if the task never wrote it. */
    default long getWatermark(Watermark watermark, int partition) {
        return getTable(Tables.WATERMARKS).getOrDefault(watermark.toKey(partition), 0L);
    }

    /** Whether every task that writes {@code watermark} has brought it to {@code value}. */
    default boolean hasReached(Watermark watermark, int partitionCount, long value) {
        return watermark.listKeys(partitionCount).stream()
                .allMatch(key -> getWatermark(watermark, key.partition()) >= value);
    }

    /** The index of the tokens of {@link Tables#DOCUMENTS}. The default is a new one that stores nothing. */
    default CorpusIndex getCorpusIndex() {
        return new CorpusIndex(new ReplicaIndexStorage(this, null));
    }

    /** A directory for temporary files that are derived from the replica and may be too large for memory. */
    default Path getScratchDirectory() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Null until the manifest of a new lexicon has reached this replica. */
    default @Nullable Manifest findManifest() {
        return getTable(Tables.MANIFEST).get(SingletonKey.KEY);
    }

    default RefreshStatus getRefreshStatus() {
        return getTable(Tables.REFRESH_STATUS).getOrDefault(SingletonKey.KEY, RefreshStatus.INITIAL);
    }

    /** The first phase of {@code round} whose rows this replica lacks; empty once it holds the whole round. */
    default Optional<RefreshPhase> findIncompletePhase(long round, int partitionCount) {
        return Stream.of(RefreshPhase.values())
                .filter(phase -> !hasReached(phase.getWatermark(), partitionCount, round))
                .findFirst();
    }
}
