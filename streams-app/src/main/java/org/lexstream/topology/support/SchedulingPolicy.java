package org.lexstream.topology.support;

/**
 * What a task does in each {@link LoadMode}. A full refresh runs under {@code BULK} after a bulk load, and otherwise
 * under {@code LIVE}.
 *
 * @param commitDelayMillis how long input is buffered before it is acted on and committed
 * @param refreshSliceMillis the longest uninterrupted work of a refresh; it delays live work once in each processor
 * @param refreshCommitDelayMillis how long a refresh keeps a transaction open, which hides from readers what other
 *     threads commit to the same partitions
 * @param minBatchTokens a commit aggregates the buffered sentences from this size on, and stores them below it
 */
public record SchedulingPolicy(
        int commitDelayMillis, int refreshSliceMillis, int refreshCommitDelayMillis, int minBatchTokens) {
    /** The longest uninterrupted live work. */
    public static final int LIVE_SLICE_MILLIS = 60;

    /** The longest uninterrupted live work on aliases and senses. */
    static final int BACKGROUND_SLICE_MILLIS = 15;

    /** How often a task checks a condition that it waits for, such as a watermark. */
    public static final int RECHECK_MILLIS = 8;

    /** How long stale words wait after a bulk load or a barrier, in case a full refresh is about to take them. */
    public static final int DEFERRAL_MILLIS = 3_000;

    /** Buffered sentences are aggregated at this size in every mode, which bounds their memory. */
    public static final int MAX_BATCH_TOKENS = 3_000_000;

    private static final SchedulingPolicy LIVE = new SchedulingPolicy(
            /* commitDelayMillis= */ 5,
            /* refreshSliceMillis= */ 25,
            /* refreshCommitDelayMillis= */ 200,
            /* minBatchTokens= */ 0);
    private static final SchedulingPolicy CATCH_UP = new SchedulingPolicy(1_500, 25, 200, 0);
    private static final SchedulingPolicy BULK = new SchedulingPolicy(3_000, 200, 3_000, 300_000);

    public static SchedulingPolicy of(LoadMode mode) {
        return switch (mode) {
            case LIVE -> LIVE;
            case CATCH_UP -> CATCH_UP;
            case BULK -> BULK;
        };
    }
}
