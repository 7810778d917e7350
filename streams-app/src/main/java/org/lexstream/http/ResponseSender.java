package org.lexstream.http;

import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes an {@link ApiResponse} to the connection. */
final class ResponseSender {
    /** Shorter bodies, which include almost all look-ups, are not compressed: it would cost more time than it saves. */
    static final int MIN_COMPRESSED_BYTES = 64 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(ResponseSender.class);

    private ResponseSender() {}

    /** Sends {@code response}, or aborts the connection if its body fails. */
    static void send(Context context, ApiResponse response) {
        context.status(response.status()).contentType(response.mediaType() + "; charset=utf-8");
        response.headers().forEach(context::header);
        if (context.req().getMethod().equals("HEAD")) {
            return;
        }
        try {
            if (response.body() instanceof ApiResponse.BufferedBody body) {
                writeBufferedBody(context, body);
            } else {
                writeStreamedBody(context, response.body());
            }
        } catch (IOException | UncheckedIOException | InterruptedException e) {
            LOG.debug("response to {} ended by a disconnect, a write timeout or shutdown", context.path(), e);
            abortConnection(context, e);
        } catch (RuntimeException e) {
            LOG.warn("failed to write the response to {}", context.path(), e);
            abortConnection(context, e);
        }
    }

    /** With a Content-Length, Jetty sends the headers and the body in one system call. */
    private static void writeBufferedBody(Context context, ApiResponse.BufferedBody body) throws IOException {
        int length = body.buffer().size();
        if (length < MIN_COMPRESSED_BYTES) {
            context.res().setContentLength(length);
        }
        body.writeTo(context.outputStream());
    }

    private static void writeStreamedBody(Context context, ApiResponse.BodyWriter body)
            throws IOException, InterruptedException {
        // Jetty does not chunk after "Connection: close", which would make a truncated body look complete.
        context.header("Transfer-Encoding", "chunked");
        BodyStream out = new BodyStream(context);
        body.writeTo(out);
        out.flush();
    }

    /** Closes the socket directly: Javalin logs an error for a request that was aborted through its servlet channel. */
    private static void abortConnection(Context context, Exception cause) {
        ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .close(cause);
    }

    /**
     * Javalin decides on compression from the length of the first write, so this stream buffers more than {@link
     * #MIN_COMPRESSED_BYTES} of a long body first.
     */
    private static final class BodyStream extends BufferedOutputStream {
        private final Context context;

        BodyStream(Context context) {
            super(context.outputStream(), 2 * MIN_COMPRESSED_BYTES);
            this.context = context;
        }

        /** Javalin's stream does not pass a flush on to Jetty. */
        @Override
        public synchronized void flush() throws IOException {
            super.flush();
            context.res().flushBuffer();
        }
    }
}
