package org.lexstream.distributional.counting;

import org.lexstream.distributional.counting.WordDeltaBatch.FrequencyDelta;

/**
 * Turns one batch of sentences into one {@link CooccurrenceRow} delta for each word. Words are processed one at a time,
 * so that their contexts are summed in a table that fits in the CPU cache.
 */
final class BatchAggregator {
    private static final int EXPECTED_CONTEXTS_PER_OCCURRENCE = 14;
    private static final int PREFETCH_SPANS = 64;

    private final SentenceBatch batch;
    private final CountingConfig config;
    private final RecentSentenceCounts recentCounts;
    private final GroupedOccurrences occurrences;
    private final CooccurrenceRow row = new CooccurrenceRow();
    private int nextGroup;

    BatchAggregator(SentenceBatch batch, CountingConfig config, RecentSentenceCounts recentCounts) {
        this.recentCounts = recentCounts;
        this.batch = batch;
        this.config = config;
        this.occurrences = new GroupedOccurrences(batch, config.partitionCount());
    }

    /** Adds the deltas of the words of {@code partition} to {@code writer}. Call it for each partition, in order. */
    void writeDeltas(int partition, WordDeltaBatch.Writer writer) {
        while (nextGroup < occurrences.getGroupCount()
                && WordPartitioner.getPartition(occurrences.getWordId(nextGroup), config.partitionCount())
                        == partition) {
            FrequencyDelta frequency = buildDelta(nextGroup++);
            if (frequency.changeCount() > 0) {
                writer.addDelta(frequency, row);
            }
        }
    }

    private int sumSentenceSigns(int group) {
        int sum = 0;
        for (int i = occurrences.getStart(group); i < occurrences.getEnd(group); i++) {
            if (occurrences.isFirstInSentence(group, i)) {
                sum += batch.getSign(occurrences.spans[i]);
            }
        }
        return sum;
    }

    /** Fills {@link #row} with the occurrences of {@code group}. */
    private FrequencyDelta buildDelta(int group) {
        long wordId = occurrences.getWordId(group);
        long[] spans = occurrences.spans;
        int start = occurrences.getStart(group);
        int end = occurrences.getEnd(group);

        int sentenceDelta = sumSentenceSigns(group);
        long bound = Reservoir.computeBound(config.reservoirSize(), recentCounts.addSentences(wordId, sentenceDelta));
        row.reset(batch.getWord(spans[start]), (end - start) * EXPECTED_CONTEXTS_PER_OCCURRENCE, bound);
        int countDelta = 0;
        int changeCount = 0;
        for (int i = start; i < end; i++) {
            if (i % PREFETCH_SPANS == 0) {
                batch.prefetch(spans, i, Math.min(spans.length, i + PREFETCH_SPANS));
            }
            long span = spans[i];
            int sign = batch.getSign(span);
            if (sign != 0) {
                row.addOccurrence(batch.getForm(span), sign);
                batch.extractContexts(span, row.getPairs());
                countDelta += sign;
            }
            boolean isSampled = occurrences.isFirstInSentence(group, i) && updateReservoir(wordId, span);
            changeCount += sign != 0 || isSampled ? 1 : 0;
        }
        return new FrequencyDelta(countDelta, sentenceDelta, changeCount);
    }

    /** Returns whether the sentence of {@code span} is below the reservoir's bound. */
    private boolean updateReservoir(long wordId, long span) {
        long priority = batch.getPriority(wordId, span);
        if (!row.getReservoir().isBelowBound(priority)) {
            return false;
        }
        if (batch.getSign(span) < 0) {
            row.getReservoir().remove(priority);
        } else {
            row.getReservoir().add(batch.createSample(priority, span));
        }
        return true;
    }
}
