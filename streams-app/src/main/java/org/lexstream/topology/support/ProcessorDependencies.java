package org.lexstream.topology.support;

import java.time.InstantSource;
import org.lexstream.annotation.Annotator;
import org.lexstream.codec.TopicCodec;
import org.lexstream.replica.ReplicaViews;

/**
 * What all tasks of one process share.
 *
 * @param lexiconId distinguishes this lexicon's barriers from those that mirrored inputs may carry
 * @param clock must agree with the wall clock of Kafka Streams
 */
public record ProcessorDependencies(
        String lexiconId, ReplicaViews views, TopicCodec codec, Annotator annotator, InstantSource clock) {}
