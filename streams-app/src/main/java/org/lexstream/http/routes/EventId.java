package org.lexstream.http.routes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A position in a topic, written as {@code TOPIC_ID:OFFSET,OFFSET...}.
 *
 * @param topicId Kafka's id of the topic, which differs in a rebuilt lexicon; empty if the id has none, so that its stream starts afresh
 * @param offsets the next offset of each partition
 */
record EventId(String topicId, List<Long> offsets) {
    static final String PATTERN = "(?:[\\w-]{1,32}:)?\\d{1,18}(?:,\\d{1,18})*";

    /** {@code text} must match {@link #PATTERN}. */
    static EventId parse(String text) {
        int separator = text.indexOf(':');
        return new EventId(
                text.substring(0, Math.max(0, separator)),
                Arrays.stream(text.substring(separator + 1).split(","))
                        .map(Long::valueOf)
                        .toList());
    }

    String format() {
        return topicId + ':' + offsets.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
