package org.lexstream.topology.support;

import java.time.InstantSource;

/** The end of a slice of work, after which the task lets Streams commit and poll. */
public record Deadline(InstantSource clock, long endMillis) {
    public boolean hasTimeLeft() {
        return clock.millis() < endMillis;
    }
}
