package org.lexstream.topology.coordinator;

import java.time.Duration;
import java.util.Optional;
import org.lexstream.config.Settings;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.CoordinatorState;
import org.lexstream.protocol.CoordinatorState.Coverage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.topology.support.LoadClassifier;
import org.lexstream.topology.support.LoadMode;

/**
 * Decides when the next full refresh starts. A refresh costs in proportion to the corpus, so after a small change the
 * delay is proportional to the corpus too, and live work keeps the lists current until then. A request, a changed setting
 * or a large change starts one promptly.
 */
final class RefreshTrigger {
    /** The time of a refresh that no change calls for. */
    static final long NEVER = Long.MAX_VALUE;

    /** How long a large change is observed before it starts a refresh, so that a bulk load is recognized first. */
    private static final long OBSERVATION_MILLIS = 3_000;

    /** The longest that a backlog or a bulk load can postpone that refresh. */
    private static final long MAX_LOAD_DELAY_MILLIS = Duration.ofMinutes(15).toMillis();

    /** How often the load is classified again while it postpones a refresh. */
    private static final long LOAD_CHECK_MILLIS = 500;

    /** The longest that any change waits, unless {@code refresh.quiet} is set to more. */
    private static final long MAX_DELAY_MILLIS = Duration.ofHours(12).toMillis();

    /** 30 minutes for each million tokens, which keeps refreshes under 1% of a core. */
    private static final double DELAY_MILLIS_PER_TOKEN = 1.8;

    /** Up to this size a refresh is so cheap that it follows every change after {@link #SMALL_CORPUS_QUIET_MILLIS}. */
    private static final long SMALL_CORPUS_TOKENS = 500_000;

    private static final long SMALL_CORPUS_QUIET_MILLIS = 30_000;

    private final LoadClassifier classifier = new LoadClassifier();
    private long lastChangeMillis;

    /** The last published round after which a word task reported that live work would cost more than a refresh. */
    private long advisedRound = -1;

    RefreshTrigger(long nowMillis) {
        lastChangeMillis = nowMillis;
    }

    /** Notes a report that {@code state} does not hold yet, and returns whether it is part of a bulk load. */
    boolean recordProgress(CoordinatorState state, ControlMessage.InputProgress progress, long nowMillis) {
        long newChanges = RefreshStateMachine.countNewChanges(state, progress);
        if (newChanges <= 0) {
            return false;
        }
        lastChangeMillis = nowMillis;
        classifier.recordInput(progress.inputMillis(), nowMillis);
        classifier.recordTokens(newChanges, progress.inputMillis(), nowMillis);
        return classifier.classify(nowMillis) == LoadMode.BULK;
    }

    void recordAdvice(CoordinatorState state) {
        if (state.run().state() == RefreshStatus.State.IDLE || state.run().countOnly()) {
            advisedRound = state.completed().publishedRound();
        }
    }

    void setBulkLoadLease(long untilMillis) {
        classifier.setLease(untilMillis);
    }

    /** When the next refresh starts if no more input arrives: 0 for at once, or {@link #NEVER}. */
    long computeDueMillis(CoordinatorState state, Settings settings, long nowMillis) {
        Coverage known = state.inputs().toCoverage();
        Coverage covered = state.run().coverage();
        // A stored state without refreshRequest decodes it as 0, even if there has been no request.
        if (Math.min(state.inputs().refreshRequest(), known.request()) > covered.request()
                || known.settingsDigest() != state.completed().coverage().settingsDigest()) {
            return 0;
        }
        if (known.changes() <= covered.changes()) {
            return NEVER;
        }
        long firstChangeMillis = state.inputs().firstChangeMillis();
        long dueMillis = computeDueMillisOfSmallChange(
                firstChangeMillis, state.completed().tokens(), settings);
        if (isLargeChange(state, settings)) {
            boolean live = classifier.classify(nowMillis) == LoadMode.LIVE;
            return Math.min(dueMillis, firstChangeMillis + (live ? OBSERVATION_MILLIS : MAX_LOAD_DELAY_MILLIS));
        }
        return dueMillis;
    }

    /** How long the result of {@link #computeDueMillis} holds without a new message. */
    long getValidityMillis(long nowMillis) {
        return classifier.classify(nowMillis) == LoadMode.LIVE ? NEVER : LOAD_CHECK_MILLIS;
    }

    private long computeDueMillisOfSmallChange(long firstChangeMillis, long corpusTokens, Settings settings) {
        Optional<Long> quietMillis = settings.get(Settings.REFRESH_QUIET).map(Duration::toMillis);
        long latestMillis = firstChangeMillis + MAX_DELAY_MILLIS;
        if (quietMillis.isPresent()) {
            long afterQuietMillis = lastChangeMillis + quietMillis.get();
            return quietMillis.get() > MAX_DELAY_MILLIS ? afterQuietMillis : Math.min(latestMillis, afterQuietMillis);
        }
        if (corpusTokens <= SMALL_CORPUS_TOKENS) {
            return Math.min(latestMillis, lastChangeMillis + SMALL_CORPUS_QUIET_MILLIS);
        }
        return Math.min(latestMillis, firstChangeMillis + (long) (corpusTokens * DELAY_MILLIS_PER_TOKEN));
    }

    private boolean isLargeChange(CoordinatorState state, Settings settings) {
        long changes =
                state.inputs().toCoverage().changes() - state.run().coverage().changes();
        boolean advised = advisedRound == state.completed().publishedRound()
                && settings.get(Settings.REFRESH_QUIET).isEmpty();
        return advised
                || changes
                        >= settings.get(Settings.REFRESH_SHARE)
                                * state.completed().tokens();
    }
}
