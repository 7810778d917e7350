package org.lexstream.trends;

/** The position of a date relative to a {@link TrendPeriod}. */
enum TimeSlice {
    PAST,
    PERIOD,
    LATER;

    static TimeSlice of(DatedDocument document, TrendPeriod period) {
        if (document.getDay() < period.from().toEpochDay()) {
            return PAST;
        }
        return document.getDay() > period.to().toEpochDay() ? LATER : PERIOD;
    }
}
