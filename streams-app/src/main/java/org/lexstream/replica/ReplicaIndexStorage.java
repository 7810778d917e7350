package org.lexstream.replica;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Change;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.concordance.index.IndexStorage;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.distributional.counting.CountingConfig;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.text.StoredDocument;

/** Keeps the {@link CorpusIndex} in local tables of the replica, beside the documents that it covers. */
final class ReplicaIndexStorage implements IndexStorage {
    private final ReplicaReader replica;
    private final @Nullable Consumer<List<ReplicaStore.Write>> writer;
    private volatile @Nullable CountingConfig countingConfig;

    /** {@code writer} applies a batch atomically, and is null if this process only reads the replica. */
    ReplicaIndexStorage(ReplicaReader replica, @Nullable Consumer<List<ReplicaStore.Write>> writer) {
        this.replica = replica;
        this.writer = writer;
    }

    @Override
    public List<Change> readChanges(long sequence, int maxCount) {
        List<Change> changes = new ArrayList<>();
        ReadOnlyTable<Long, String> journal = replica.getTable(Tables.DOCUMENT_JOURNAL);
        // Entries are consecutive, and a point read is much cheaper than an iterator.
        if (journal.contains(sequence + 1)) {
            journal.scan(
                    KeyPrefix.all(),
                    sequence,
                    (next, key) -> changes.add(new Change(next, key)) && changes.size() < maxCount);
        }
        return changes;
    }

    @Override
    public @Nullable StoredDocument findRecord(String recordKey) {
        return replica.getTable(Tables.DOCUMENTS).get(DocumentKey.of(recordKey));
    }

    @Override
    public SentenceAnalyzer createAnalyzer() {
        CountingConfig config = countingConfig;
        if (config == null) {
            Manifest manifest = requireNonNull(replica.findManifest(), "the replica has no manifest");
            config = new Settings(manifest.settings()).getMethodConfig().counting();
            countingConfig = config;
        }
        return new SentenceAnalyzer(config.language(), config.lemmaRepairer());
    }

    @Override
    public byte[] readManifest() {
        return replica.getTable(Tables.CORPUS_INDEX_MANIFEST).getOrDefault(SingletonKey.KEY, new byte[0]);
    }

    @Override
    public byte @Nullable [] readBlock(BlockKey key) {
        return replica.getTable(Tables.CORPUS_INDEX_BLOCKS).get(key);
    }

    @Override
    public boolean isWritable() {
        return writer != null;
    }

    @Override
    public void commit(byte[] manifest, Map<BlockKey, byte @Nullable []> blocks, List<Change> appliedChanges) {
        List<ReplicaStore.Write> writes = new ArrayList<>();
        writes.add(ReplicaStore.Write.of(Tables.CORPUS_INDEX_MANIFEST, SingletonKey.KEY, manifest));
        blocks.forEach((key, block) -> writes.add(ReplicaStore.Write.of(Tables.CORPUS_INDEX_BLOCKS, key, block)));
        appliedChanges.forEach(
                change -> writes.add(ReplicaStore.Write.of(Tables.DOCUMENT_JOURNAL, change.sequence(), null)));
        requireNonNull(writer).accept(writes);
    }
}
