package org.lexstream.topology.sentences;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.distributional.counting.SentenceDelta.Operation;
import org.lexstream.io.ByteSink;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages.DeltaBatch;
import org.lexstream.protocol.Messages.ForSentences;
import org.lexstream.protocol.SentenceReferences.SentenceId;
import org.lexstream.protocol.TemplateGroup;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.text.SentenceTemplates;
import org.lexstream.topology.support.DeltaBatcher;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;

/**
 * Forwards each distinct sentence once, however many records contain it. In the default preset it also forwards only
 * one of the sentences that differ in numbers, dates or links alone. Syndicated or generated text would otherwise turn
 * a coincidence into a strong association.
 */
public final class SentenceDeduplicationProcessor implements TaskProcessor {
    private final TaskContext task;
    private final SentenceSelector selector;
    private final WordDeltaSender sender;
    private final DeltaBatcher output;
    private final boolean mergesTemplates;

    public SentenceDeduplicationProcessor(TaskContext task, InstancePool<SentenceCounter> counters) {
        this.task = task;
        selector = new SentenceSelector(task.tables());
        sender = new WordDeltaSender(task, counters);
        output = new DeltaBatcher(batch -> sender.add(batch.deltas()));
        mergesTemplates = task.getSettings().get(Settings.PRESET).mergesTemplates();
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(new Subscription<>(TypedTopic.BY_SENTENCE, this::onMessage));
    }

    @Override
    public void beforeCommit() {
        sender.flush();
    }

    private void onMessage(InputRecord<ForSentences> record) {
        switch (record.message()) {
            case DeltaBatch(byte[] deltas) -> {
                SentenceDelta.readAll(deltas).forEach(this::deduplicate);
                output.flush();
            }
            case ControlMessage.Barrier barrier -> {
                if (task.barriers().recordBarrier(TypedTopic.BY_SENTENCE, barrier, task.partitionCount())) {
                    sender.flush();
                    sender.releaseCaches();
                    task.tables().sendWatermark(Watermark.TEMPLATES, barrier.round());
                    task.barriers().broadcast(TypedTopic.BY_WORD, barrier.round(), barrier.expiredDay());
                }
            }
        }
    }

    /**
     * Forwards {@code delta} with the operations that remain, unless none does. A successor is added before the delta
     * and a replaced sentence is removed after it, since the delta may hold the opposite operation on either.
     */
    private void deduplicate(SentenceDelta delta) {
        SentenceTemplates templates = mergesTemplates ? new SentenceTemplates(delta.block()) : null;
        ByteSink operations = new ByteSink();
        List<byte[]> laterDeltas = new ArrayList<>();
        boolean hasEffect = false;
        for (int sentence = 0; sentence < delta.block().size(); sentence++) {
            SentenceId id = SentenceId.read(delta.block().getSentenceHash(sentence));
            boolean isAdded = Operation.read(delta.operations()) == Operation.ADD;
            SentenceSelector.Outcome outcome = selector.applyReference(
                    id, templates == null ? null : templates.find(sentence), delta.pointer(), isAdded);
            if (outcome.counterpart() != null) {
                byte[] sibling = encodeSibling(
                        requireNonNull(templates),
                        sentence,
                        outcome.counterpart(),
                        isAdded ? Operation.REMOVE : Operation.ADD);
                if (isAdded) {
                    laterDeltas.add(sibling);
                } else {
                    output.append(sibling);
                }
            }
            outcome.operation().write(operations);
            if (outcome.operation() == Operation.REPOINT) {
                operations.writeInt(requireNonNull(outcome.references()).citedPointer());
            }
            hasEffect |= outcome.operation() != Operation.SKIP;
        }
        task.scheduler().recordTokens(delta.block().countTokens());
        if (hasEffect) {
            ByteSink encoded = new ByteSink();
            delta.write(operations, encoded);
            output.append(encoded.toArray());
        }
        laterDeltas.forEach(output::append);
    }

    /** Encodes a delta that applies {@code operation} to {@code sibling}, which has the template of {@code sentence}. */
    private static byte[] encodeSibling(
            SentenceTemplates templates, int sentence, TemplateGroup.Member sibling, Operation operation) {
        ByteSink out = new ByteSink().writeInt(sibling.references().citedPointer());
        templates.writeSibling(
                sentence,
                sibling.slotValues(),
                sibling.id().high(),
                sibling.id().low(),
                out);
        operation.write(out);
        return out.toArray();
    }
}
