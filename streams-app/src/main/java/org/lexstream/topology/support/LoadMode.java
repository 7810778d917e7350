package org.lexstream.topology.support;

/** The input load of a task, which selects its {@link SchedulingPolicy}. */
public enum LoadMode {
    /** Input is read as it arrives, so latency matters most. */
    LIVE,
    /** More input is known to be waiting. */
    CATCH_UP,
    /** An archive is being loaded, so only throughput matters. */
    BULK
}
