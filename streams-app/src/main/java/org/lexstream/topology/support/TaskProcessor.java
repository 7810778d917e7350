package org.lexstream.topology.support;

import java.util.List;
import java.util.function.Consumer;
import org.lexstream.protocol.TypedTopic;

/**
 * The logic of one task. Its constructor takes a {@link TaskContext} and rebuilds the heap from the tables; it may
 * schedule work but cannot write or send. At each commit the heap is only a cache of the tables.
 */
public interface TaskProcessor {
    /** Binds a handler to a topic that the processor reads. */
    record Subscription<M>(TypedTopic<M> topic, Consumer<InputRecord<M>> handler) {}

    /** A handler that throws BadInputException, before it has changed anything, rejects the user's record. */
    List<Subscription<?>> getSubscriptions();

    /** Does one slice of work, as requested by {@link TaskScheduler#scheduleWork}. */
    default void runScheduledWork() {}

    /** Stores or sends all input that only the heap holds, since its offsets are about to be committed. */
    default void beforeCommit() {}
}
