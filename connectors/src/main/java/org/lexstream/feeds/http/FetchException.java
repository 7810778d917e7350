package org.lexstream.feeds.http;

import java.io.IOException;
import java.time.Duration;

/** Thrown when a request fails or is not permitted. The message is intended for the user. */
public final class FetchException extends IOException {
    private static final long serialVersionUID = 1L;

    /** Determines whether and when to retry. */
    public enum FailureType {
        /** A retry would fail in the same way. */
        PERMANENT,
        /** The server states that the resource will not return. */
        GONE,
        /** A retry may succeed. */
        TRANSIENT,
        /** The host is overloaded or unreachable; all requests to it should back off. */
        HOST_UNAVAILABLE,
        /** The request was not sent, because the host is in backoff. */
        DEFERRED
    }

    private final FailureType failureType;
    private final Duration retryAfter;

    FetchException(FailureType failureType, String message) {
        this(failureType, message, Duration.ZERO);
    }

    FetchException(FailureType failureType, String message, Duration retryAfter) {
        super(message);
        this.failureType = failureType;
        this.retryAfter = retryAfter;
    }

    public FailureType getFailureType() {
        return failureType;
    }

    /** Returns the delay from the {@code Retry-After} header, or zero if there was none. */
    public Duration getRetryAfter() {
        return retryAfter;
    }
}
