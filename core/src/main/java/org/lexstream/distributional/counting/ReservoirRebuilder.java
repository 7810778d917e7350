package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Word;

/**
 * Rebuilds incomplete reservoirs in one pass over the stored documents. Call {@link #addIfIncomplete} for each word,
 * {@link #scanDocument} for each document, and then {@link CooccurrenceCounter#storeNextReservoir} until no word is
 * pending. Not thread-safe.
 */
public final class ReservoirRebuilder {
    /** A word, with the lowest-priority samples found so far. */
    private record PendingWord(Word word, Long2ObjectSortedMap<Reservoir.Sample> samples) {}

    private final Long2ObjectOpenHashMap<PendingWord> pendingWords = new Long2ObjectOpenHashMap<>();

    /** The vocabulary of the samples. That of the batch is replaced when it is full. */
    private final Vocabulary sampleVocabulary = new Vocabulary();

    private final WordFrequencies frequencies;
    private final int reservoirSize;
    private final int capacity;
    private SentenceBatch batch;

    ReservoirRebuilder(CountingConfig config, WordFrequencies frequencies) {
        this.batch = new SentenceBatch(config);
        this.frequencies = frequencies;
        this.reservoirSize = config.reservoirSize();
        this.capacity = Reservoir.computeCapacity(reservoirSize);
    }

    public void addIfIncomplete(RowBucket bucket, long wordId) {
        if (bucket.readReservoir(wordId).isIncomplete(reservoirSize, frequencies.getSentenceCount(wordId))) {
            pendingWords.put(wordId, new PendingWord(bucket.getWord(wordId), new Long2ObjectRBTreeMap<>()));
        }
    }

    public boolean hasPendingWords() {
        return !pendingWords.isEmpty();
    }

    public void scanDocument(int pointer, SentenceBlock document) {
        batch.add(pointer, document);
        batch.findOccurrences(this::sampleOccurrence);
        batch = batch.clearOrReplace();
    }

    private void sampleOccurrence(long wordId, long span) {
        PendingWord pending = pendingWords.get(wordId);
        if (pending == null) {
            return;
        }
        Long2ObjectSortedMap<Reservoir.Sample> samples = pending.samples;
        long priority = batch.getPriority(wordId, span);
        if (priority < getBound(samples) && !samples.containsKey(priority)) {
            samples.put(
                    priority,
                    batch.createSample(priority, span)
                            .translate(batch.getVocabulary().createMappingTo(sampleVocabulary)));
            if (samples.size() > capacity) {
                samples.remove(samples.lastLongKey());
            }
        }
    }

    /** Returns the exclusive priority below which {@code samples} holds every sentence scanned so far. */
    private long getBound(Long2ObjectSortedMap<Reservoir.Sample> samples) {
        return samples.size() == capacity ? samples.lastLongKey() + 1 : Reservoir.UNBOUNDED;
    }

    /** Removes one pending word, and fills {@code row} with its replacement reservoir, in the indexes of {@code vocabulary}. */
    void removeNextReservoir(CooccurrenceRow row, Vocabulary vocabulary, boolean isUnverified) {
        PendingWord pending =
                pendingWords.remove(pendingWords.keySet().iterator().nextLong());
        row.reset(pending.word, 0, getBound(pending.samples));
        row.getReservoir().markAsReplacement(isUnverified);
        SymbolMapping mapping = sampleVocabulary.createMappingTo(vocabulary);
        pending.samples.values().forEach(sample -> row.getReservoir().add(sample.translate(mapping)));
    }
}
