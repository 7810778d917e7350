package org.lexstream.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.TopicCodec;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.io.ByteSource;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.ArticleState;
import org.lexstream.protocol.DatedKey;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.text.Word;
import org.lexstream.upgrade.Format1.DocumentRow;
import org.lexstream.upgrade.Format1.Version;

/**
 * Rewrites the format-1 state that a replay cannot recompute as rows of the current {@link Tables}.
 *
 * <ul>
 *   <li>What was published. The first refresh then continues each version, sends a tombstone for each entry or vector
 *       that no longer exists, and reports only real differences on the changes topic.
 *   <li>The result of each article. Articles are not annotated again: their sentences are on the sentences topic, where
 *       a parser's later version or a withdrawal must keep its precedence.
 *   <li>The trends that were reported.
 * </ul>
 */
final class StateConverter {
    /** The topics that {@link #convert} rewrites. */
    static final List<Topic> TOPICS =
            List.of(Topic.ENTRY_STORE, Topic.ARTICLE_STORE, Topic.CONTROL_STORE, Topic.SHARED);

    private final KafkaCluster cluster;
    private final TopicSnapshot snapshot;
    private final TransactionalWriter writer;
    private final TopicCodec codec;

    StateConverter(RewriteContext context) {
        cluster = context.cluster();
        snapshot = context.snapshot();
        writer = context.writer();
        codec = context.codec();
    }

    /** Deletes every row of {@link #TOPICS}, the manifest included, and writes the converted ones. Does not commit. */
    void convert() {
        // All tombstones come first, because a converted row may have the same key as an old one.
        for (Topic topic : TOPICS) {
            snapshot.forEachLiveKey(topic, (partition, key) -> writer.write(topic, partition.partition(), key, null));
        }
        snapshot.forEachLiveRecord(Topic.ENTRY_STORE, this::convertRankingRow);
        snapshot.forEachLiveRecord(Topic.ARTICLE_STORE, this::convertArticleRow);
        snapshot.forEachLiveRecord(Topic.SHARED, this::convertSharedRow);
        snapshot.forEachLiveRecord(Topic.CONTROL_STORE, this::convertCoordinatorRow);
    }

    private void convertRankingRow(ConsumerRecord<byte[], byte[]> row) {
        switch (Format1.getTableCode(row.key())) {
            case Format1.ENTRY ->
                writeWordRow(
                        Tables.ENTRIES,
                        row.key(),
                        codec.getAvroSerde(Entry.class).decode(row.value()));
            case Format1.VECTOR ->
                writeWordRow(
                        Tables.VECTORS,
                        row.key(),
                        codec.getAvroSerde(WordVector.class).decode(row.value()));
            case Format1.REMOVED_VECTOR_VERSION ->
                writeWordRow(Tables.REMOVED_VECTOR_VERSIONS, row.key(), new ByteSource(row.value()).readVarlong());
            case Format1.ENTRY_STATE -> {
                PublishedEntryState state = Format1.readEntryState(row.value());
                Word word = state.word();
                writer.writeRow(
                        Topic.ENTRY_STORE,
                        getOwnerPartition(word),
                        Tables.PUBLISHED_ENTRY_STATES,
                        word.computeId(),
                        state);
            }
            default -> {}
        }
    }

    private <V> void writeWordRow(TableDefinition<Word, V> table, byte[] oldKey, V value) {
        Word word = Format1.readWordKey(oldKey);
        writer.writeRow(Topic.ENTRY_STORE, getOwnerPartition(word), table, word, value);
    }

    private int getOwnerPartition(Word word) {
        return WordPartitioner.getPartition(word.computeId(), cluster.getPartitionCount(Topic.ENTRY_STORE));
    }

    private void convertArticleRow(ConsumerRecord<byte[], byte[]> row) {
        int partition = row.partition();
        ByteSource in = new ByteSource(row.value());
        switch (Format1.getTableCode(row.key())) {
            case Format1.ARTICLE -> {
                RecordVersion version = toRecordVersion(Version.read(in));
                ArticleState.Outcome outcome = Format1.ARTICLE_OUTCOMES.get(in.readByte());
                writer.writeRow(
                        Topic.ARTICLE_STORE,
                        partition,
                        Tables.ARTICLE_STATES,
                        Format1.readStringKey(row.key()),
                        new ArticleState(version, outcome));
            }
            case Format1.SKIPPED_ARTICLE_COUNT -> {
                long count = in.readVarlong();
                writer.writeRow(Topic.ARTICLE_STORE, partition, Tables.SKIPPED_ARTICLE_COUNTS, partition, count);
                writer.writeRow(Topic.SHARED, partition, Tables.SKIPPED_ARTICLE_COUNTS, partition, count);
            }
            default -> {}
        }
    }

    private void convertSharedRow(ConsumerRecord<byte[], byte[]> row) {
        if (Format1.getTableCode(row.key()) == Format1.SKIPPED_ARTICLE) {
            DocumentRow old = DocumentRow.read(row.value());
            StoredDocument article = StoredDocument.createEmpty(
                    toRecordVersion(old.version()), new Provenance(old.source(), old.url(), old.date()));
            String key = Format1.readStringKey(row.key());
            writer.writeRow(Topic.SHARED, row.partition(), Tables.SKIPPED_ARTICLES, key, article);
            writer.writeRow(Topic.ARTICLE_STORE, row.partition(), Tables.SKIPPED_ARTICLES, key, article);
            if (old.date() != null) {
                writer.writeRow(
                        Topic.ARTICLE_STORE,
                        row.partition(),
                        Tables.SKIPPED_ARTICLE_DATES,
                        new DatedKey(old.date().toEpochDay(), key),
                        true);
            }
        }
    }

    private void convertCoordinatorRow(ConsumerRecord<byte[], byte[]> row) {
        String[] fields = Format1.readStringKey(row.key()).split(" ", 2);
        if (Format1.getTableCode(row.key()) == Format1.PROGRESS && fields[0].equals("trend")) {
            long day = Long.parseLong(new String(row.value(), UTF_8));
            writer.writeRow(Topic.CONTROL_STORE, 0, Tables.REPORTED_TRENDS, fields[1], day);
        }
    }

    private static RecordVersion toRecordVersion(Version version) {
        return new RecordVersion(version.partition(), version.timestamp());
    }
}
