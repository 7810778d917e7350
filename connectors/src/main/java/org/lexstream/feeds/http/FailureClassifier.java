package org.lexstream.feeds.http;

import static org.lexstream.feeds.http.FetchException.FailureType.HOST_UNAVAILABLE;
import static org.lexstream.feeds.http.FetchException.FailureType.PERMANENT;
import static org.lexstream.feeds.http.FetchException.FailureType.TRANSIENT;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import okhttp3.Response;

/** Converts an error status or an I/O error to a {@link FetchException}, whose type determines the retries. */
final class FailureClassifier {
    private static final Duration MAX_RETRY_AFTER = Duration.ofDays(1);

    private FailureClassifier() {}

    static FetchException classifyResponse(Response response) {
        int status = response.code();
        String message = "HTTP " + status + describeStatus(status);
        if (status == 429 || status == 503) {
            return new FetchException(HOST_UNAVAILABLE, message, parseRetryAfter(response));
        }
        if (status == 410) {
            return new FetchException(FetchException.FailureType.GONE, message);
        }
        boolean isTransient = status >= 500 || status == 408;
        return new FetchException(isTransient ? TRANSIENT : PERMANENT, message);
    }

    private static String describeStatus(int status) {
        return switch (status) {
            case 401 -> ": authentication required";
            case 403 -> ": forbidden";
            case 404 -> ": not found";
            case 410 -> ": permanently removed";
            case 429 -> ": too many requests";
            default -> status >= 500 ? ": server error" : "";
        };
    }

    /** Parses {@code Retry-After} as seconds or as an HTTP date. Returns zero if it is absent or invalid. */
    private static Duration parseRetryAfter(Response response) {
        String value = Objects.requireNonNullElse(response.header("Retry-After"), "");
        Instant retryTime = response.headers().getInstant("Retry-After");
        Duration delay = Duration.ZERO;
        if (value.matches("\\d+")) {
            delay = value.length() > 18 ? MAX_RETRY_AFTER : Duration.ofSeconds(Long.parseLong(value));
        } else if (retryTime != null) {
            delay = Duration.between(Instant.now(), retryTime);
        }
        return delay.compareTo(MAX_RETRY_AFTER) > 0 ? MAX_RETRY_AFTER : delay;
    }

    static FetchException classifyException(IOException failure, String host, Duration timeout) {
        return switch (failure) {
            case FetchException fetchException -> fetchException;
            case InterruptedIOException _ ->
                new FetchException(HOST_UNAVAILABLE, "request timed out after " + timeout.toMillis() + " ms");
            case UnknownHostException _ -> new FetchException(HOST_UNAVAILABLE, "cannot resolve host " + host);
            case ConnectException _ ->
                new FetchException(HOST_UNAVAILABLE, "connection failed: " + failure.getMessage());
            default ->
                new FetchException(
                        TRANSIENT,
                        "transfer failed: " + Objects.requireNonNullElse(failure.getMessage(), "truncated response"));
        };
    }
}
