package org.lexstream.topology.support;

/** Derives the {@link LoadMode} from the rate and the age of recent input. It reads no clock. Not thread-safe. */
public final class LoadClassifier {
    /** A decayed sum over this is a bulk load: one burst of this size, or about 75,000 tokens a second. */
    public static final int BULK_TOKENS = 150_000;

    /** Caps the sum, so that {@code BULK} ends within 3 s of the last input. */
    private static final double MAX_TOKENS = 4.0 * BULK_TOKENS;

    private static final double DECAY_MILLIS = 2_000;

    /** Input that is older when it is read comes from a backlog. The commit delays upstream add up to less. */
    private static final long MAX_LIVE_AGE_MILLIS = 5_000;

    /** How long a backlog is assumed to last after old input. It spans the gap between two upstream commits. */
    private static final long BACKLOG_HOLD_MILLIS = 4_000;

    private double decayedTokens;
    private long lastProducedMillis;
    private long lastReadMillis;
    private long backlogUntilMillis;
    private long leaseUntilMillis;

    /** Notes input that was produced at {@code producedMillis} and read at {@code nowMillis}. */
    public void recordInput(long producedMillis, long nowMillis) {
        if (nowMillis - producedMillis > MAX_LIVE_AGE_MILLIS) {
            backlogUntilMillis = nowMillis + BACKLOG_HOLD_MILLIS;
        }
    }

    /** Notes the size of input. Either fast production or fast reading counts, so a slow start hides no bulk load. */
    public void recordTokens(long tokenCount, long producedMillis, long nowMillis) {
        long elapsedMillis = Math.min(producedMillis - lastProducedMillis, nowMillis - lastReadMillis);
        decayedTokens = Math.min(MAX_TOKENS, computeDecayedTokens(elapsedMillis) + tokenCount);
        lastProducedMillis = Math.max(lastProducedMillis, producedMillis);
        lastReadMillis = nowMillis;
    }

    /** Notes that a client has announced more input until {@code untilMillis}. It replaces any earlier lease. */
    public void setLease(long untilMillis) {
        leaseUntilMillis = untilMillis;
    }

    public LoadMode classify(long nowMillis) {
        if (computeDecayedTokens(nowMillis - lastReadMillis) > BULK_TOKENS) {
            return LoadMode.BULK;
        }
        return nowMillis < Math.max(backlogUntilMillis, leaseUntilMillis) ? LoadMode.CATCH_UP : LoadMode.LIVE;
    }

    private double computeDecayedTokens(long elapsedMillis) {
        return decayedTokens * Math.exp(-Math.max(0, elapsedMillis) / DECAY_MILLIS);
    }
}
