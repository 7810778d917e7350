package org.lexstream.topology.support;

import org.lexstream.annotation.Annotator;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Settings;
import org.lexstream.replica.ReplicaViews;

/**
 * The collaborators of one task.
 *
 * @param name the task id in messages to the coordinator
 * @param partitionCount the number of tasks that share documents, sentences or words
 */
public record TaskContext(
        String name,
        int partition,
        int partitionCount,
        ReplicaViews views,
        TopicCodec codec,
        Annotator annotator,
        TaskTables tables,
        TaskOutput output,
        TaskScheduler scheduler,
        BarrierTracker barriers,
        DeadLetterWriter deadLetters) {
    /** The current settings, which can change between two calls. */
    public Settings getSettings() {
        return views.getSettings();
    }
}
