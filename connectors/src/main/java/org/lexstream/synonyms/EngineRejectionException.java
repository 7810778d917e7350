package org.lexstream.synonyms;

import java.io.IOException;

/** The search engine processed a request and failed, as opposed to being unreachable, overloaded or misaddressed. */
final class EngineRejectionException extends IOException {
    private static final long serialVersionUID = 1L;

    /** An action that restores the previous rules. */
    interface Rollback {
        void run() throws IOException;
    }

    EngineRejectionException(String message) {
        super(message);
    }

    /** Runs {@code rollback}, and returns an exception that reports this rejection and the rollback's outcome. */
    IOException rollBack(Rollback rollback) {
        try {
            rollback.run();
            return new IOException(getMessage() + "; the previous rules were restored", this);
        } catch (EngineRejectionException _) {
            return new IOException(getMessage() + "; the request fails with the previous rules too", this);
        } catch (IOException e) {
            return new IOException(getMessage() + "; the rollback failed: " + e.getMessage(), this);
        }
    }
}
