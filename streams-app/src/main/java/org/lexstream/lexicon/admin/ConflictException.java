package org.lexstream.lexicon.admin;

/** The lexicon is no longer as the user saw it, so the request changed nothing. The message is shown to the user. */
public final class ConflictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ConflictException(String message) {
        super(message);
    }
}
