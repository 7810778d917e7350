package org.lexstream.topology.entries;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.ranking.EntryChange;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.ranking.RankedEntry;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.Word;
import org.lexstream.topology.support.TaskContext;

/** Versions the entries that changed, and writes them to their table and to the neighbors and changes topics. */
final class EntryPublisher {
    private final TaskContext task;
    private final StateTable<Long, PublishedEntryState> states;
    /** Holds encoded values, so that the table and the topic share one encoding. */
    private final StateTable<Word, byte[]> entries;

    private final AvroSerde<Entry> serde;
    private final LongSet publishedIds = new LongOpenHashSet();

    EntryPublisher(TaskContext task) {
        this.task = task;
        serde = task.codec().getAvroSerde(Entry.class);
        states = task.tables().open(Tables.PUBLISHED_ENTRY_STATES);
        entries = task.tables().open(Tables.ENTRIES.withRawValues());
        states.forEach((id, state) -> {
            if (state.isPublished()) {
                publishedIds.add(id.longValue());
            }
        });
    }

    /** Returns the live set of ids that have an entry. It must not be modified. */
    LongSet getPublishedIds() {
        return publishedIds;
    }

    boolean isPublished(long wordId) {
        return publishedIds.contains(wordId);
    }

    /** Returns the last published entry of {@code word}. */
    @Nullable
    RankedEntry findEntry(Word word) {
        byte[] value = entries.get(word);
        return value == null ? null : EntryMapper.toRankedEntry(serde.decode(value));
    }

    /** Publishes the next version of {@code entry}, unless {@code reason} finds no difference from the last one. */
    void publishEntry(long wordId, RankedEntry entry, PublishReason reason) {
        PublishedEntryState state = states.getOrDefault(wordId, PublishedEntryState.createUnpublished(entry.word()));
        if (state.isPublished() && isUnchanged(entry, state, reason)) {
            return;
        }
        PublishedEntryState nextState = state.createNextVersion(entry.getNeighborLemmas());
        Entry record = EntryMapper.toEntry(entry, nextState.version());
        byte[] value = serde.encode(record);
        entries.put(entry.word(), value);
        task.output().publish(TypedTopic.NEIGHBORS, EntryMapper.toEntryKey(entry.word()), record, value);
        publishedIds.add(wordId);
        recordTransition(wordId, state, nextState, reason);
    }

    private boolean isUnchanged(RankedEntry entry, PublishedEntryState state, PublishReason reason) {
        if (reason == PublishReason.LIVE) {
            return entry.hasSameTopNeighbors(requireNonNull(findEntry(entry.word())));
        }
        return Arrays.equals(serde.encode(EntryMapper.toEntry(entry, state.version())), entries.get(entry.word()));
    }

    /** Publishes a tombstone if the word has an entry. */
    void removeEntry(long wordId, PublishReason reason) {
        if (publishedIds.remove(wordId)) {
            PublishedEntryState state = requireNonNull(states.get(wordId));
            entries.delete(state.word());
            task.output().publish(TypedTopic.NEIGHBORS, EntryMapper.toEntryKey(state.word()), null);
            recordTransition(wordId, state, state.createNextVersion(List.of()), reason);
        }
    }

    /** Stores {@code after}, and publishes a change if its top neighbors differ from those of {@code before}. */
    private void recordTransition(
            long wordId, PublishedEntryState before, PublishedEntryState after, PublishReason reason) {
        states.put(wordId, after);
        EntryChange.between(before, after).ifPresent(change -> {
            Instant time = Instant.ofEpochMilli(task.scheduler().getCurrentMillis());
            task.output()
                    .publish(
                            TypedTopic.CHANGES,
                            EntryMapper.toEntryKey(after.word()),
                            EntryMapper.toChange(change, after, reason == PublishReason.BACKFILL, time));
        });
    }
}
