package org.lexstream.topology.senses;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.WordSenses;
import org.lexstream.codec.EntryMapper;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.senses.SenseLineage;
import org.lexstream.senses.SenseTagger;
import org.lexstream.text.Word;
import org.lexstream.topology.support.TaskContext;

/** Writes the senses that changed to their table and to the senses topic, and the taggers to theirs. */
final class SensePublisher {
    private final TaskContext task;

    /** Both tables hold encoded values, which are compared without decoding. */
    private final StateTable<Word, byte[]> senses;

    private final StateTable<Word, byte[]> taggers;

    SensePublisher(TaskContext task) {
        this.task = task;
        senses = task.tables().open(Tables.SENSES.withRawValues());
        taggers = task.tables().open(Tables.SENSE_TAGGERS.withRawValues());
    }

    /** Only the topic gets the field {@code continues}, since it depends on history. Modifies {@code record}. */
    void publishSenses(Word word, WordSenses record, @Nullable SenseTagger tagger) {
        byte[] taggerValue = Tables.SENSE_TAGGERS.encodeValue(tagger);
        if (!Arrays.equals(taggerValue, taggers.get(word))) {
            taggers.put(word, taggerValue);
        }
        byte[] value = Tables.SENSES.encodeValue(record);
        byte[] previousValue = senses.get(word);
        if (Arrays.equals(value, previousValue)) {
            return;
        }
        senses.put(word, value);
        WordSenses previous = Tables.SENSES.decodeValue(previousValue);
        if (previous != null) {
            List<@Nullable String> predecessors =
                    SenseLineage.findPredecessors(toDescriptions(previous), toDescriptions(record));
            for (int index = 0; index < predecessors.size(); index++) {
                record.getSenses().get(index).setContinues(predecessors.get(index));
            }
        }
        task.output().publish(TypedTopic.SENSES, EntryMapper.toEntryKey(word), record);
    }

    void removeSenses(Word word) {
        if (senses.contains(word)) {
            senses.delete(word);
            taggers.delete(word);
            task.output().publish(TypedTopic.SENSES, EntryMapper.toEntryKey(word), null);
        }
    }

    private static List<SenseLineage.Description> toDescriptions(WordSenses record) {
        return record.getSenses().stream()
                .map(sense -> new SenseLineage.Description(sense.getId(), sense.getCollocates(), sense.getNeighbors()))
                .toList();
    }
}
