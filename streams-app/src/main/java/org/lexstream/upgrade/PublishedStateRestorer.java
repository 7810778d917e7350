package org.lexstream.upgrade;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.EntryMapper;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.text.Word;

/**
 * Restores the ranking tasks' record of what they have published, from the output topics. The first refresh then
 * continues each version, publishes only differences, and removes what no longer exists.
 */
final class PublishedStateRestorer {
    private final RewriteContext context;

    PublishedStateRestorer(RewriteContext context) {
        this.context = context;
    }

    void run() {
        for (Topic topic : Topic.inCategories(Topic.Category.TABLE)) {
            switch (topic) {
                case NEIGHBORS -> restoreEntries();
                case VECTORS -> restoreVectors();
                // The replay publishes every current record again, but cannot know the obsolete ones.
                default -> context.deleteRows(topic, _ -> false);
            }
        }
    }

    private void restoreEntries() {
        Map<Word, PublishedEntryState> storedStates = new HashMap<>();
        readRows(Tables.PUBLISHED_ENTRY_STATES).values().forEach(state -> storedStates.put(state.word(), state));
        Map<Word, Long> removedVersions = new HashMap<>();
        storedStates.forEach((word, state) -> removedVersions.put(word, state.version()));
        readOutput(Topic.NEIGHBORS, Entry.class, (entry, isLive) -> {
            Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
            if (!isLive) {
                // A removal takes a version of its own.
                removedVersions.merge(word, entry.getVersion() + 1, Math::max);
                return;
            }
            removedVersions.remove(word);
            writeRow(Tables.ENTRIES, word, word, entry);
            PublishedEntryState stored = storedStates.get(word);
            if (stored == null || stored.version() != entry.getVersion() || !stored.isPublished()) {
                PublishedEntryState state = new PublishedEntryState(word, entry.getVersion() - 1, List.of())
                        .createNextVersion(EntryMapper.toRankedEntry(entry).getNeighborLemmas());
                writeRow(Tables.PUBLISHED_ENTRY_STATES, word, word.computeId(), state);
            }
        });
        removedVersions.forEach((word, version) -> writeRow(
                Tables.PUBLISHED_ENTRY_STATES,
                word,
                word.computeId(),
                new PublishedEntryState(word, version, List.of())));
    }

    private void restoreVectors() {
        Map<Word, Long> removedVersions = readRows(Tables.REMOVED_VECTOR_VERSIONS);
        readOutput(Topic.VECTORS, WordVector.class, (vector, isLive) -> {
            Word word = EntryMapper.toWord(vector.getLemma(), vector.getPos());
            if (isLive) {
                removedVersions.remove(word);
                writeRow(Tables.VECTORS, word, word, vector);
            } else {
                removedVersions.merge(word, vector.getVersion(), Math::max);
            }
        });
        removedVersions.forEach((word, version) -> writeRow(Tables.REMOVED_VECTOR_VERSIONS, word, word, version));
    }

    /** Visits the last value of each key, with whether no tombstone follows it. */
    private <T extends SpecificRecord> void readOutput(Topic topic, Class<T> type, BiConsumer<T, Boolean> action) {
        context.snapshot()
                .forEachLastValue(
                        topic,
                        (record, isLive) ->
                                action.accept(context.codec().decode(record.topic(), type, record.value()), isLive));
    }

    private <K, V> Map<K, V> readRows(TableDefinition<K, V> table) {
        Map<K, V> rows = new HashMap<>();
        context.snapshot().forEachKeyedRecord(Topic.ENTRY_STORE, row -> {
            if (table.ownsKey(row.key())) {
                rows.compute(table.decodeKey(row.key()), (_, _) -> table.decodeValue(row.value()));
            }
        });
        return rows;
    }

    private <K, V> void writeRow(TableDefinition<K, V> table, Word owner, K key, V value) {
        int partition = WordPartitioner.getPartition(
                owner.computeId(), context.cluster().getPartitionCount(Topic.ENTRY_STORE));
        context.writer().writeRow(Topic.ENTRY_STORE, partition, table, key, value);
        context.writer().commitIfFull();
    }
}
