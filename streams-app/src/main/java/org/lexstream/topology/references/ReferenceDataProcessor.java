package org.lexstream.topology.references;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.SenseMapper;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Messages.Input;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.topology.support.InputGuard;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;

/** Validates definitions and maintainers' decisions, replicates them, and tells the ranking tasks what changed. */
public final class ReferenceDataProcessor implements TaskProcessor {
    /** Changes that arrive within this time are broadcast together. */
    private static final int BROADCAST_DELAY_MILLIS = 20;

    /** Keeps one broadcast message under the broker's size limit, with JSON's escapes and Base64. */
    private static final int MAX_BROADCAST_BYTES = 100_000;

    private final TaskContext task;
    private final ReferenceTable definitions;
    private final ReferenceTable decisions;
    private final Map<String, byte[]> previousDecisions = new HashMap<>();
    private int previousDecisionBytes;
    private long changeCount;
    private long broadcastChangeCount;

    public ReferenceDataProcessor(TaskContext task) {
        this.task = task;
        definitions = new ReferenceTable(task, TypedTopic.DEFINITIONS, Tables.DEFINITIONS);
        decisions = new ReferenceTable(task, TypedTopic.CURATION, Tables.DECISIONS);
        changeCount = task.tables().getWatermark(Watermark.LIVE_REFERENCES);
        broadcastChangeCount = changeCount;
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(
                new Subscription<>(TypedTopic.DEFINITIONS, this::onDefinition),
                new Subscription<>(TypedTopic.CURATION, this::onDecision));
    }

    private void onDefinition(InputRecord<Input> record) {
        if (record.message() instanceof ControlMessage.Barrier barrier) {
            onBarrier(TypedTopic.DEFINITIONS, TypedTopic.CURATION, barrier);
        } else {
            applyRecord(record, definitions, (_, value) -> validateDefinition(record.topicName(), value));
        }
    }

    private void onDecision(InputRecord<Input> record) {
        if (record.message() instanceof ControlMessage.Barrier barrier) {
            onBarrier(TypedTopic.CURATION, TypedTopic.DEFINITIONS, barrier);
        } else {
            applyRecord(record, decisions, (key, value) -> validateDecision(key, record.topicName(), value));
        }
    }

    /** {@code validator} maps a key and a producer's value to the value to store. */
    private void applyRecord(
            InputRecord<Input> record, ReferenceTable table, BiFunction<String, byte[], byte[]> validator) {
        if (!(record.message() instanceof Messages.Rejectable message)) {
            return;
        }
        table.recordOffset(record.offset());
        task.scheduler().scheduleWork(BROADCAST_DELAY_MILLIS);
        boolean isBackup = message instanceof Messages.Backup;
        String key = isBackup ? record.requireBackedUpKey() : record.requireKey();
        byte[] input = message.value();
        byte[] value;
        try {
            value = input == null ? null : InputGuard.callReader(() -> validator.apply(key, input));
        } catch (BadInputException e) {
            table.backUp(key);
            throw e;
        }
        byte[] previous = table.get(key);
        if (isBackup) {
            table.restoreBackup(key, value);
        } else {
            table.put(key, value);
        }
        if (!Arrays.equals(previous, table.get(key))) {
            changeCount++;
            if (table.equals(decisions)) {
                recordPreviousDecision(key, Objects.requireNonNullElse(previous, new byte[0]));
            }
        }
    }

    /** The coordinator is the only sender of barriers on both topics. */
    private void onBarrier(TypedTopic<Input> topic, TypedTopic<Input> otherTopic, ControlMessage.Barrier barrier) {
        if (task.barriers().recordBarrier(topic, barrier, 1)
                && task.barriers().isAligned(otherTopic, barrier.round(), 1)) {
            broadcastChanges();
            task.tables().sendWatermark(Watermark.REFERENCES, barrier.round());
            task.output()
                    .sendToCoordinator(new ControlMessage.TaskCompleted(
                            task.name(), barrier.round(), RefreshStatus.State.COUNTING));
        }
    }

    private byte[] validateDefinition(String topicName, byte[] value) {
        Definition definition = decode(topicName, Definition.class, value);
        var _ = SenseMapper.toSense(definition);
        return Tables.DEFINITIONS.valueCodec().encode(definition);
    }

    private byte[] validateDecision(String key, String topicName, byte[] value) {
        Decision decision = Decisions.validate(decode(topicName, Decision.class, value));
        if (!key.equals(Decisions.createKey(decision))) {
            throw new BadInputException("the key of this decision must be " + Decisions.createKey(decision));
        }
        return Tables.DECISIONS.valueCodec().encode(decision);
    }

    private <T extends SpecificRecord> T decode(String topicName, Class<T> type, byte[] value) {
        InputLimits.checkSize("the record", value.length, InputLimits.MAX_PART_BYTES, "bytes");
        return task.codec().decode(topicName, type, value);
    }

    private void recordPreviousDecision(String key, byte[] previous) {
        previousDecisions.putIfAbsent(key, previous);
        previousDecisionBytes += key.length() + previous.length;
        if (previousDecisionBytes > MAX_BROADCAST_BYTES) {
            broadcastChanges();
        }
    }

    @Override
    public void runScheduledWork() {
        broadcastChanges();
    }

    @Override
    public void beforeCommit() {
        broadcastChanges();
    }

    private void broadcastChanges() {
        definitions.publishPosition(changeCount);
        decisions.publishPosition(changeCount);
        if (changeCount == broadcastChangeCount) {
            return;
        }
        broadcastChangeCount = changeCount;
        task.tables().storeWatermark(Watermark.LIVE_REFERENCES, changeCount);
        task.output()
                .broadcast(
                        TypedTopic.BY_ENTRY,
                        null,
                        new ControlMessage.ReferencesChanged(changeCount, Map.copyOf(previousDecisions)));
        task.output().send(TypedTopic.BY_ALIAS, 0, null, new ControlMessage.ReferencesChanged(changeCount, Map.of()));
        previousDecisions.clear();
        previousDecisionBytes = 0;
        task.output()
                .sendToCoordinator(new ControlMessage.InputProgress(
                        task.name(),
                        changeCount,
                        0,
                        RefreshStatus.NO_DAY,
                        task.scheduler().getLastInputMillis()));
    }
}
