package org.lexstream.kafka;

import org.jspecify.annotations.Nullable;

/** The service cannot start or continue. The message gives the cause and the remedy, and is shown to the user verbatim. */
public final class ServiceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ServiceException(String message) {
        super(message);
    }

    public ServiceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
