package org.lexstream.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.jetty.http.HttpTester;
import org.slf4j.LoggerFactory;

/**
 * Sends requests to the server itself, so that the JIT compiler has compiled their path before clients arrive.
 * Interpreted, a look-up takes so long that a thousand a second queue up for many seconds.
 * They go through a socket, since code that was compiled for another transport is deoptimized by the first client.
 */
final class RequestWarmUp {
    private static final Duration MAX_DURATION = Duration.ofSeconds(10);

    private RequestWarmUp() {}

    /** Sends a GET of each of {@code paths}, until {@link #MAX_DURATION} has passed or the thread is interrupted. */
    static void sendRequests(Callable<Socket> connector, List<String> paths) {
        long deadlineNanos = System.nanoTime() + MAX_DURATION.toNanos();
        try (Socket socket = connector.call()) {
            socket.setSoTimeout(Math.toIntExact(MAX_DURATION.toMillis()));
            HttpTester.Input responses = HttpTester.from(socket.getInputStream());
            for (String path : paths) {
                if (System.nanoTime() - deadlineNanos > 0
                        || Thread.currentThread().isInterrupted()) {
                    return;
                }
                socket.getOutputStream()
                        .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII));
                HttpTester.parseResponse(responses);
            }
        } catch (Exception e) {
            LoggerFactory.getLogger(RequestWarmUp.class).debug("the warm-up ended early", e);
        }
    }
}
