package org.lexstream.concordance.index;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.io.BinaryCodec;
import org.lexstream.text.StoredDocument;

/** The documents that a {@link CorpusIndex} covers, the journal of their changes, and the stored index. Thread-safe. */
public interface IndexStorage {
    /** A journal entry: the record {@code recordKey} was written or deleted. Sequence numbers are consecutive. */
    record Change(long sequence, String recordKey) {}

    /** The key of one block of a segment. */
    record BlockKey(long segmentId, int block) {
        public static final BinaryCodec<BlockKey> CODEC = BinaryCodec.ofFields(
                (out, key) -> out.writeLong(key.segmentId).writeInt(key.block),
                in -> new BlockKey(in.readLong(), in.readInt()));
    }

    /** Returns up to {@code maxCount} journal entries that follow {@code sequence}, in order. */
    List<Change> readChanges(long sequence, int maxCount);

    /** Returns the current version of a record, which is at least as new as any journal entry that was read. */
    @Nullable
    StoredDocument findRecord(String recordKey);

    SentenceAnalyzer createAnalyzer();

    /** Returns the manifest of the last {@link #commit}; empty if there was none. */
    byte[] readManifest();

    byte @Nullable [] readBlock(BlockKey key);

    /** Whether this process may call {@link #commit}. */
    boolean isWritable();

    /** Atomically replaces the manifest, writes {@code blocks} (null deletes) and deletes {@code appliedChanges}. */
    void commit(byte[] manifest, Map<BlockKey, byte @Nullable []> blocks, List<Change> appliedChanges);
}
