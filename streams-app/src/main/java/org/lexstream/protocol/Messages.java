package org.lexstream.protocol;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.Observation;
import org.lexstream.codec.DecodedDocument;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.protocol.ControlMessage.Barrier;
import org.lexstream.protocol.ControlMessage.BulkLoadLease;
import org.lexstream.protocol.ControlMessage.CountRequest;
import org.lexstream.protocol.ControlMessage.DocumentDates;
import org.lexstream.protocol.ControlMessage.EntryAddedOrRemoved;
import org.lexstream.protocol.ControlMessage.InputProgress;
import org.lexstream.protocol.ControlMessage.Overwritten;
import org.lexstream.protocol.ControlMessage.RankingWork;
import org.lexstream.protocol.ControlMessage.RecordsRejected;
import org.lexstream.protocol.ControlMessage.ReferencesChanged;
import org.lexstream.protocol.ControlMessage.RefreshAdvice;
import org.lexstream.protocol.ControlMessage.RefreshRequest;
import org.lexstream.protocol.ControlMessage.RetentionTombstone;
import org.lexstream.protocol.ControlMessage.SettingsChanged;
import org.lexstream.protocol.ControlMessage.StartRefresh;
import org.lexstream.protocol.ControlMessage.TaskCompleted;
import org.lexstream.protocol.ControlMessage.TrendsDetected;
import org.lexstream.text.StoredDocument.RecordVersion;

/** The sealed value type of each topic that a processor reads. {@link TypedTopic} binds them to the topics. */
public final class Messages {
    /** The header, with no value, of each record that annotation writes to the sentences topic. */
    public static final String ANNOTATED_HEADER = "lexstream.annotated";

    private Messages() {}

    /** A value of a public input topic. */
    public sealed interface Input permits Payload, Backup, Barrier, RetentionTombstone {}

    /** A value of {@link Topic#BY_ARTICLE}. */
    public sealed interface ForArticles permits RoutedArticle, Barrier {}

    /** A value of {@link Topic#BY_DOCUMENT}. */
    public sealed interface ForDocuments permits RoutedDocument, Overwritten, Barrier {}

    /** A value of {@link Topic#BY_SENTENCE}. */
    public sealed interface ForSentences permits DeltaBatch, Barrier {}

    /** A value of {@link Topic#BY_WORD}. */
    public sealed interface ForWords permits WordDeltas, Barrier, StartRefresh {}

    /** A value of {@link Topic#BY_ENTRY}. */
    public sealed interface ForEntries permits RankingWork, StartRefresh {}

    /** A value of {@link Topic#BY_ALIAS}. */
    public sealed interface ForAliases permits EvidenceBatch, EntryAddedOrRemoved, ReferencesChanged, StartRefresh {}

    /** Any number of encoded {@link Observation}s, each followed by the change in its count as a zigzag varint. */
    public record EvidenceBatch(byte[] deltas) implements ForAliases {}

    /** A value of {@link Topic#CONTROL}. */
    public sealed interface ForCoordinator
            permits InputProgress,
                    DocumentDates,
                    TaskCompleted,
                    RefreshRequest,
                    CountRequest,
                    RefreshAdvice,
                    BulkLoadLease,
                    SettingsChanged,
                    RecordsRejected,
                    TrendsDetected {}

    /** A message that can still turn out to be bad input, and is then copied to the rejected topic. */
    public sealed interface Rejectable {
        /** What the producer sent; null for a tombstone. */
        byte @Nullable [] value();
    }

    /** What a producer sent, in any of the encodings that its topic accepts. */
    public record Payload(byte @Nullable [] value) implements Input, Rejectable {}

    /**
     * The value in force of a key whose last record on an input topic is not that value, so that compaction would lose it.
     * It is written to the same topic, under {@link #KEY_PREFIX} and the key.
     *
     * @param value as the store holds it; null once the backup is obsolete
     */
    public record Backup(byte @Nullable [] value) implements Input, Rejectable {
        public static final String KEY_PREFIX = "lexstream.backup ";
    }

    /** An article in plain Avro, or its tombstone, that arrived on another partition than that of its document. */
    public record RoutedArticle(RecordVersion version, byte @Nullable [] value) implements ForArticles, Rejectable {
        static RoutedArticle read(ByteSource in) {
            RecordVersion version = RecordVersion.read(in);
            return new RoutedArticle(
                    version, in.hasRemaining() ? new ByteSink().writeBytes(in).toArray() : null);
        }

        byte[] encode() {
            ByteSink out = version.write(new ByteSink());
            return (value == null ? out : out.writeBytes(value)).toArray();
        }
    }

    /** A record of the sentences topic that arrived on another partition than that of its document. */
    public record RoutedDocument(DecodedDocument document, boolean isBackup) implements ForDocuments {
        static RoutedDocument decode(byte[] bytes) {
            return new RoutedDocument(
                    DecodedDocument.decode(Arrays.copyOfRange(bytes, 1, bytes.length)), bytes[0] == 1);
        }

        byte[] encode() {
            return new ByteSink()
                    .writeByte(isBackup ? 1 : 0)
                    .writeBytes(document.encode())
                    .toArray();
        }
    }

    /** Any number of encoded {@link SentenceDelta}s, end to end. */
    public record DeltaBatch(byte[] deltas) implements ForSentences {}

    /** A record of row deltas, as a {@link SentenceCounter} produces it. */
    public record WordDeltas(byte[] bytes) implements ForWords {}
}
