package org.lexstream.lexicon.ingest;

import java.io.IOException;

/** A read failure inside a document. The message says what became of that document. */
final class TruncatedInputException extends IOException {
    private static final long serialVersionUID = 1L;

    TruncatedInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
