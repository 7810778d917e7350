package org.lexstream.runtime;

/** The purpose for which a process opens a lexicon. */
public enum OpenMode {
    /** A service, which may create the lexicon. Other commands on the data directory send their work to it. */
    SERVE,
    /** A single command that may create the lexicon, and stores its ranking settings. */
    LOAD,
    /** A single command that stores its ranking settings in an existing lexicon. */
    CONFIGURE,
    /** A single command that writes to an existing lexicon, and leaves its settings. */
    MAINTAIN,
    /** A long-running command on an existing lexicon. */
    WATCH,
    /** A single command that only reads an existing lexicon. */
    READ;

    boolean createsLexicon() {
        return this == SERVE || this == LOAD;
    }

    boolean isLongRunning() {
        return this == SERVE || this == WATCH;
    }
}
