package org.lexstream.topology.documents;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SentenceTemplates;
import org.lexstream.topology.support.DeltaBatcher;
import org.lexstream.topology.support.TaskContext;

/** Batches the sentence deltas of many records for each sentence task, so that small records cost little downstream. */
final class SentenceDeltaSender {
    // A delta can be longer than its block by 5 bytes for each sentence and 2 for each token. With these limits, that
    // of the largest stored record stays below the broker's limit.
    private static final int MAX_DELTA_SENTENCES = 2_000;
    private static final int MAX_DELTA_TOKENS = 16_000;

    private final List<DeltaBatcher> batchers;
    private final boolean routesByTemplate;

    SentenceDeltaSender(TaskContext task) {
        batchers = IntStream.range(0, task.partitionCount())
                .mapToObj(partition ->
                        new DeltaBatcher(batch -> task.output().send(TypedTopic.BY_SENTENCE, partition, null, batch)))
                .toList();
        routesByTemplate = task.partitionCount() > 1
                && task.getSettings().get(Settings.PRESET).mergesTemplates();
    }

    /** Sends the sentences of {@code block} that {@code excluded} lacks, and returns the number of their tokens. */
    long sendDifference(int pointer, SentenceBlock block, SentenceBlock excluded, SentenceDelta.Operation operation) {
        LongOpenHashSet excludedIds = new LongOpenHashSet(excluded.size());
        for (int sentence = 0; sentence < excluded.size(); sentence++) {
            excludedIds.add(excluded.getSentenceId(sentence));
        }
        SentenceTemplates templates = routesByTemplate ? new SentenceTemplates(block) : null;
        Map<Integer, IntArrayList> sentencesByPartition = new HashMap<>();
        long tokenCount = 0;
        for (int sentence = 0; sentence < block.size(); sentence++) {
            long id = block.getSentenceId(sentence);
            if (!excludedIds.contains(id)) {
                SentenceTemplates.Template template = templates == null ? null : templates.find(sentence);
                int partition =
                        WordPartitioner.getPartition(template == null ? id : template.hashHigh(), batchers.size());
                sentencesByPartition
                        .computeIfAbsent(partition, _ -> new IntArrayList())
                        .add(sentence);
                tokenCount += block.getSentenceLength(sentence);
            }
        }
        sentencesByPartition.forEach((partition, sentences) -> {
            for (int start = 0, end; start < sentences.size(); start = end) {
                end = findDeltaEnd(block, sentences, start);
                batchers.get(partition)
                        .append(SentenceDelta.encode(pointer, block, sentences.subList(start, end), operation));
            }
        });
        return tokenCount;
    }

    void flush() {
        batchers.forEach(DeltaBatcher::flush);
    }

    /** Returns the exclusive end index in {@code sentences} of the delta that begins at {@code start}. */
    private static int findDeltaEnd(SentenceBlock block, IntList sentences, int start) {
        int end = start;
        int tokenCount = 0;
        while (end < sentences.size() && end - start < MAX_DELTA_SENTENCES && tokenCount < MAX_DELTA_TOKENS) {
            tokenCount += block.getSentenceLength(sentences.getInt(end++));
        }
        return end;
    }
}
