package org.lexstream.topology.words;

/** The heap that the word tasks may use for buffers. Results do not depend on it. */
final class BufferLimits {
    private static final int HEAP_DIVISOR = 16;
    private static final long MIN_BYTES_PER_TASK = 2 << 20;

    private BufferLimits() {}

    /** Returns the size limit of one buffer of a task, such that one process can run all {@code partitionCount} tasks. */
    static long getMaxBytesPerTask(int partitionCount) {
        return Math.max(MIN_BYTES_PER_TASK, Runtime.getRuntime().maxMemory() / HEAP_DIVISOR / partitionCount);
    }
}
