package org.lexstream.feeds.format;

import java.io.IOException;

/** Thrown for malformed or unsupported content. The message is intended for the user. */
public final class FeedFormatException extends IOException {
    private static final long serialVersionUID = 1L;

    public FeedFormatException(String message) {
        super(message);
    }
}
