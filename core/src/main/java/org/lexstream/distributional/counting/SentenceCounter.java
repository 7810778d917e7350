package org.lexstream.distributional.counting;

import java.util.List;
import org.lexstream.io.ByteSink;

/**
 * Counts sentences once for all word tasks: finds their occurrences, extracts the contexts, and produces one {@link
 * WordDeltaBatch} for each partition. Between calls it holds only bounded caches, so any task may use any
 * instance. Not thread-safe.
 */
public final class SentenceCounter {
    /** Receives the records for the word task of {@code partition}, in order. */
    public interface RecordSink {
        void accept(int partition, byte[] record);
    }

    private static final int MAX_BATCH_TOKENS = 1_000_000;

    private final CountingConfig config;
    private final RecentSentenceCounts recentCounts = new RecentSentenceCounts();
    private SentenceBatch batch;

    public SentenceCounter(CountingConfig config) {
        this.config = config;
        batch = new SentenceBatch(config);
    }

    /**
     * Counts {@code deltas}, and returns the change in the size of the corpus.
     *
     * @param sender the partition of the calling task
     */
    public CorpusSize countSentences(int sender, List<SentenceDelta> deltas, RecordSink sink) {
        CorpusSize sizeDelta = CorpusSize.EMPTY;
        for (int i = 0; i < deltas.size(); i++) {
            batch.add(deltas.get(i));
            if (i + 1 == deltas.size() || batch.isCacheFull() || batch.getTokenCount() >= MAX_BATCH_TOKENS) {
                sendBatch(sender, sink);
                sizeDelta = sizeDelta.plus(batch.getSizeDelta());
                batch = batch.clearOrReplace();
            }
        }
        return sizeDelta;
    }

    private void sendBatch(int sender, RecordSink sink) {
        BatchAggregator aggregator = new BatchAggregator(batch, config, recentCounts);
        WordDeltaBatch.Writer writer = new WordDeltaBatch.Writer(batch.getVocabulary());
        ByteSink encoded = new ByteSink();
        for (int partition = 0; partition < config.partitionCount(); partition++) {
            aggregator.writeDeltas(partition, writer);
            if (!writer.isEmpty()) {
                int target = partition;
                writer.writeAndClear(encoded.clear());
                DeltaFragment.splitBatch(sender, batch.getTokenCount(), encoded, record -> sink.accept(target, record));
            }
        }
    }
}
