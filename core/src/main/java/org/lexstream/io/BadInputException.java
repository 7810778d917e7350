package org.lexstream.io;

/** Invalid user input. The message gives the location and the cause, and is shown to the user unchanged. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
