package org.lexstream.topology.sentences;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.distributional.counting.CorpusSize;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.TaskContext;

/** Buffers one task's deduplicated sentences, counts them, and sends each word's delta to the task that owns the word. */
final class WordDeltaSender {
    /** About 800,000 tokens. A larger batch has fewer deltas for each token. */
    private static final int MAX_BUFFERED_BYTES = 8 << 20;

    private final TaskContext task;
    private final InstancePool<SentenceCounter> counters;
    private final StateTable<Integer, CorpusSize> corpusSizes;
    private final List<SentenceDelta> bufferedDeltas = new ArrayList<>();
    private int bufferedBytes;

    WordDeltaSender(TaskContext task, InstancePool<SentenceCounter> counters) {
        this.task = task;
        this.counters = counters;
        corpusSizes = task.tables().open(Tables.CORPUS_SIZES);
    }

    /** Accepts a concatenation of encoded {@link SentenceDelta}s. */
    void add(byte[] sentenceDeltas) {
        bufferedDeltas.addAll(SentenceDelta.readAll(sentenceDeltas));
        bufferedBytes += sentenceDeltas.length;
        if (bufferedBytes >= MAX_BUFFERED_BYTES) {
            flush();
        }
    }

    /** Sends everything that is buffered. Must run before each commit and each barrier. */
    void flush() {
        if (bufferedDeltas.isEmpty()) {
            return;
        }
        SentenceCounter counter = counters.acquireInstance(
                () -> new SentenceCounter(task.getSettings().getMethodConfig().counting()));
        CorpusSize sizeDelta = counter.countSentences(
                task.partition(),
                bufferedDeltas,
                (partition, record) ->
                        task.output().send(TypedTopic.BY_WORD, partition, null, new Messages.WordDeltas(record)));
        // After an exception the counter may still hold sentences, so it is not released then.
        counters.releaseInstance(counter);
        corpusSizes.put(
                task.partition(),
                corpusSizes.getOrDefault(task.partition(), CorpusSize.EMPTY).plus(sizeDelta));
        bufferedDeltas.clear();
        bufferedBytes = 0;
    }

    /** Frees the cached token types of the whole process. */
    void releaseCaches() {
        counters.clear();
    }
}
