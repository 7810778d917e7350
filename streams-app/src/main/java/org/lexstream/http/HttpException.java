package org.lexstream.http;

/** Ends a request with an error status. The message is sent to the client. */
public final class HttpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public HttpException(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    int getStatus() {
        return status;
    }
}
