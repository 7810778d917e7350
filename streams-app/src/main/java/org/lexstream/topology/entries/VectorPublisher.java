package org.lexstream.topology.entries;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Origin;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.EntryMapper;
import org.lexstream.codec.SenseMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.ranking.EntryVector;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.Word;
import org.lexstream.topology.support.TaskContext;

/** Versions the changed conceptual vectors of a task's entries and user-defined words, and writes them out. */
final class VectorPublisher {
    private final TaskContext task;
    /** Holds encoded values, so that the table and the topic share one encoding. */
    private final StateTable<Word, byte[]> vectors;

    private final StateTable<Word, Long> removedVersions;
    private final AvroSerde<WordVector> serde;
    private final Long2ObjectOpenHashMap<Word> publishedWords = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Word> pendingWords = new Long2ObjectOpenHashMap<>();

    VectorPublisher(TaskContext task) {
        this.task = task;
        serde = task.codec().getAvroSerde(WordVector.class);
        vectors = task.tables().open(Tables.VECTORS.withRawValues());
        removedVersions = task.tables().open(Tables.REMOVED_VECTOR_VERSIONS);
        vectors.forEach((word, _) -> publishedWords.put(word.computeId(), word));
    }

    /** Returns the ids of the words that have a vector or are {@linkplain #markPending pending}. */
    LongSet getKnownIds() {
        LongSet ids = new LongOpenHashSet(publishedWords.keySet());
        ids.addAll(pendingWords.keySet());
        return ids;
    }

    /** Lets the next {@link #updateVector} resolve the id of {@code word}, which may be missing from the index. */
    void markPending(Word word) {
        pendingWords.put(word.computeId(), word);
    }

    /**
     * Publishes or removes a word's vector.
     *
     * @param neighbors the word's initial neighbors; empty if it has no entry
     */
    void updateVector(long wordId, InitialNeighbors neighbors, PublishReason reason) {
        ConceptSpace space = task.views().getConcepts().getSpace();
        Word word;
        Optional<EntryVector> vector;
        try (IndexReader reader = task.views().getIndex().openReader()) {
            word = resolveWord(reader, wordId);
            if (word == null) {
                return;
            }
            vector = EntryVector.compute(
                    reader,
                    space,
                    word,
                    neighbors,
                    task.views().getSettings().getMethodConfig().rerank().isTrained());
        }
        pendingWords.remove(wordId);
        if (vector.isPresent()) {
            Origin origin = vector.get().isFromDictionary() ? Origin.DICTIONARY : Origin.NEIGHBORS;
            publishVector(
                    word, SenseMapper.toWordVector(word, vector.get().vector(), origin, space.getInventory()), reason);
        } else {
            removeVector(word);
        }
    }

    private @Nullable Word resolveWord(IndexReader reader, long wordId) {
        IndexedWord indexed = reader.findWord(wordId);
        return indexed != null ? indexed.getWord() : publishedWords.getOrDefault(wordId, pendingWords.get(wordId));
    }

    private void publishVector(Word word, WordVector record, PublishReason reason) {
        if (publishedWords.containsKey(word.computeId())) {
            WordVector previous = readVector(word);
            record.setVersion(previous.getVersion());
            if (record.equals(previous) || (reason == PublishReason.LIVE && isNearlyEqual(previous, record))) {
                return;
            }
        } else {
            publishedWords.put(word.computeId(), word);
            record.setVersion(removedVersions.getOrDefault(word, 0L));
        }
        record.setVersion(record.getVersion() + 1);
        byte[] value = serde.encode(record);
        vectors.put(word, value);
        task.output().publish(TypedTopic.VECTORS, EntryMapper.toEntryKey(word), record, value);
    }

    private void removeVector(Word word) {
        if (publishedWords.remove(word.computeId()) != null) {
            removedVersions.put(word, readVector(word).getVersion());
            vectors.delete(word);
            task.output().publish(TypedTopic.VECTORS, EntryMapper.toEntryKey(word), null);
        }
    }

    private WordVector readVector(Word word) {
        return serde.decode(requireNonNull(vectors.get(word)));
    }

    private static boolean isNearlyEqual(WordVector previous, WordVector next) {
        return previous.getInventory().equals(next.getInventory())
                && toEntryVector(previous).isNearlyEqualTo(toEntryVector(next));
    }

    private static EntryVector toEntryVector(WordVector record) {
        return new EntryVector(SenseMapper.toConceptVector(record), record.getOrigin() == Origin.DICTIONARY);
    }
}
