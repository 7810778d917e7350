package org.lexstream.topology.documents;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import org.lexstream.aliases.EvidenceExtractor;
import org.lexstream.aliases.Observation;
import org.lexstream.io.ByteSink;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.text.SentenceBlock;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskOutput;

/** Sums the changes in alias evidence over the documents of one transaction, and sends them to the alias task. */
final class AliasEvidenceSender {
    private static final int MAX_BATCH_BYTES = 128 * 1024;
    private static final int MAX_BUFFERED_OBSERVATIONS = 100_000;

    private final TaskOutput output;
    private final EvidenceExtractor extractor;
    private final Object2IntOpenHashMap<Observation> deltas = new Object2IntOpenHashMap<>();

    AliasEvidenceSender(TaskContext task) {
        output = task.output();
        extractor = new EvidenceExtractor(
                task.getSettings().getMethodConfig().counting().language());
    }

    /** Notes that a record's sentences were {@code before} and are now {@code after}. */
    void addDifference(SentenceBlock before, SentenceBlock after) {
        extractor.extractEvidence(before).forEach(observation -> deltas.addTo(observation, -1));
        extractor.extractEvidence(after).forEach(observation -> deltas.addTo(observation, 1));
        if (deltas.size() > MAX_BUFFERED_OBSERVATIONS) {
            flush();
        }
    }

    /**
     * Must run before each commit. Evidence then precedes, on the alias task's only partition, the start of any refresh
     * that covers its documents, so that task needs no barrier.
     */
    void flush() {
        ByteSink batch = new ByteSink();
        deltas.object2IntEntrySet().fastForEach(delta -> {
            if (delta.getIntValue() != 0) {
                delta.getKey().write(batch).writeZigZag(delta.getIntValue());
            }
            if (batch.size() > MAX_BATCH_BYTES) {
                sendBatch(batch);
            }
        });
        sendBatch(batch);
        deltas.clear();
        deltas.trim();
    }

    private void sendBatch(ByteSink batch) {
        if (batch.size() > 0) {
            output.send(TypedTopic.BY_ALIAS, 0, null, new Messages.EvidenceBatch(batch.toArray()));
            batch.clear();
        }
    }
}
