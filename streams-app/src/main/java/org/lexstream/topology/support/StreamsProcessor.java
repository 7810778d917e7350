package org.lexstream.topology.support;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.topology.support.TaskProcessor.Subscription;

/** Runs a {@link TaskProcessor} in Kafka Streams: creates its collaborators, and passes each record to its handler. */
final class StreamsProcessor implements Processor<byte[], Object, RoutingKey, Object> {
    private final ProcessorId id;
    private final Function<TaskContext, TaskProcessor> factory;
    private final ProcessorDependencies dependencies;
    private final Map<String, Subscription<?>> subscriptionsByTopic = new HashMap<>();
    private ProcessorContext<RoutingKey, Object> streamsContext;
    private TaskContext task;
    private TaskProcessor processor;

    StreamsProcessor(ProcessorId id, Function<TaskContext, TaskProcessor> factory, ProcessorDependencies dependencies) {
        this.id = id;
        this.factory = factory;
        this.dependencies = dependencies;
    }

    @Initializer
    @Override
    public void init(ProcessorContext<RoutingKey, Object> context) {
        streamsContext = context;
        Settings settings = dependencies.views().getSettings();
        String prefix = settings.get(Settings.PREFIX);
        int partition = context.taskId().partition();
        CommitHook hook = CommitHook.register(context, () -> {
            processor.beforeCommit();
            task.scheduler().recordCommit();
        });
        TaskScheduler scheduler = new TaskScheduler(
                context,
                dependencies,
                () -> processor.runScheduledWork(),
                () -> hook.recordCommitRequest(dependencies.clock().millis()));
        TaskOutput output =
                new TaskOutput(context, id, prefix, settings.get(Settings.LANGUAGE), dependencies.codec(), scheduler);
        TaskTables tables = new TaskTables(context.getStateStore(id.getStoreName()), id, partition, output, scheduler);
        BarrierTracker barriers = new BarrierTracker(dependencies.lexiconId(), partition, tables, output);
        task = new TaskContext(
                id.getTaskName(partition),
                partition,
                settings.get(Settings.PARTITIONS),
                dependencies.views(),
                dependencies.codec(),
                dependencies.annotator(),
                tables,
                output,
                scheduler,
                barriers,
                new DeadLetterWriter(id.getTaskName(partition), tables, output, scheduler));
        processor = factory.apply(task);
        for (Subscription<?> subscription : processor.getSubscriptions()) {
            subscriptionsByTopic.put(subscription.topic().topic().getName(prefix), subscription);
        }
    }

    @Override
    public void process(Record<byte[], Object> record) {
        switch (record.value()) {
            case null -> {} // A control message of another release.
            case ControlMessage.Barrier barrier when !task.barriers().isOwn(barrier) -> {}
            case ControlMessage _ -> dispatch(record);
            default -> {
                task.scheduler().recordInput(record.timestamp());
                dispatch(record);
                task.scheduler().scheduleCommit();
            }
        }
    }

    private void dispatch(Record<byte[], Object> record) {
        RecordMetadata origin = streamsContext.recordMetadata().orElseThrow();
        InputRecord<Object> input = new InputRecord<>(
                origin.topic(), origin.partition(), origin.offset(), record.timestamp(), record.key(), record.value());
        if (isWithdrawal(record.value())) {
            task.deadLetters().eraseCopies(input);
        }
        try {
            callHandler(requireNonNull(subscriptionsByTopic.get(origin.topic())), input);
        } catch (BadInputException e) {
            if (!(record.value() instanceof Messages.Rejectable || record.value() instanceof Messages.Input)) {
                throw e;
            }
            task.deadLetters().reject(input, String.valueOf(e.getMessage()));
        }
    }

    private static boolean isWithdrawal(Object message) {
        return message instanceof ControlMessage.RetentionTombstone
                || (message instanceof Messages.Payload payload && payload.value() == null);
    }

    @SuppressWarnings("unchecked") // The source of a topic deserializes with that topic's serde.
    private static <M> void callHandler(Subscription<M> subscription, InputRecord<?> input) {
        subscription.handler().accept((InputRecord<M>) input);
    }
}
