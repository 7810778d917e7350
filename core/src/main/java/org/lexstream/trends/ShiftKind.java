package org.lexstream.trends;

import java.util.stream.IntStream;

/** What a shift of contexts means for the senses of a word. */
public enum ShiftKind {
    /** The period has a sense that the past hardly has. */
    NEW_SENSE,
    /** Senses that the past has too have changed their shares. */
    SENSE_SHARE,
    /** The senses and their shares are as before, in texts about something else. */
    NEW_TOPIC;

    /** A tagger gives about a tenth of the uses of one sense to another, so a past share this low may well be none. */
    private static final double MAX_PAST_SHARE_OF_NEW_SENSE = 0.1;

    private static final double MIN_GROWTH_OF_NEW_SENSE = 4;
    private static final double MIN_SHARE_CHANGE = 0.15;

    /** Classifies a shift by the share of each sense in the past and in the period. */
    public static ShiftKind classifyShares(double[] pastShares, double[] periodShares) {
        if (IntStream.range(0, pastShares.length)
                .anyMatch(sense -> isNewSense(pastShares[sense], periodShares[sense]))) {
            return NEW_SENSE;
        }
        return IntStream.range(0, pastShares.length)
                        .anyMatch(sense -> periodShares[sense] - pastShares[sense] >= MIN_SHARE_CHANGE)
                ? SENSE_SHARE
                : NEW_TOPIC;
    }

    public static boolean isNewSense(double pastShare, double periodShare) {
        return pastShare <= MAX_PAST_SHARE_OF_NEW_SENSE
                && periodShare >= MIN_GROWTH_OF_NEW_SENSE * pastShare
                && periodShare - pastShare >= MIN_SHARE_CHANGE;
    }
}
