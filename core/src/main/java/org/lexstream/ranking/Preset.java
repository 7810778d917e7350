package org.lexstream.ranking;

/** The values of the preset setting. {@link PresetResolver} defines the parameters of each. */
public enum Preset {
    /** Three channels, multiword terms, and the classifier's votes as one feature among others. */
    DEFAULT,
    /** Ferret (2015) with syntactic co-occurrents. */
    PAPER,
    /** Ferret (2015) with graphical (window) co-occurrents. */
    PAPER_WINDOW;

    /** Whether sentences that differ only in numbers, dates or links count once, and narrow evidence counts less. */
    public boolean mergesTemplates() {
        return this == DEFAULT;
    }

    /** Whether words get senses, which need the position and bag channels. */
    public boolean inducesSenses() {
        return this == DEFAULT;
    }
}
