package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Sends entry lookups at a fixed rate. Latency is measured from each request's scheduled time, which avoids coordinated
 * omission.
 */
record HttpLoadGenerator(int port, List<String> words) {
    private static final int CONNECTION_COUNT = 4;

    static HttpLoadGenerator forFreePort(List<String> words) throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new HttpLoadGenerator(socket.getLocalPort(), words);
        }
    }

    /** Returns whether a lookup of {@code word} succeeds with a non-empty body. */
    boolean tryLookup(String word) {
        URI uri = createUri("/api/entries?word=" + URLEncoder.encode(word, UTF_8));
        try (InputStream body = uri.toURL().openStream()) {
            return body.transferTo(OutputStream.nullOutputStream()) > 0;
        } catch (IOException _) {
            return false;
        }
    }

    /** Starts the load and returns a future of the latencies in milliseconds. */
    CompletableFuture<double[]> startLookups(int requestsPerSecond, int seconds) {
        double[] latencies = new double[requestsPerSecond * seconds];
        AtomicInteger nextRequestIndex = new AtomicInteger();
        long startNanos = System.nanoTime();
        Runnable connection = () -> {
            Random random = new Random(Thread.currentThread().getName().hashCode());
            for (int i = nextRequestIndex.getAndIncrement();
                    i < latencies.length;
                    i = nextRequestIndex.getAndIncrement()) {
                long scheduledNanos = startNanos + i * 1_000_000_000L / requestsPerSecond;
                LockSupport.parkNanos(scheduledNanos - System.nanoTime());
                String word = words.get(random.nextInt(words.size()));
                if (!tryLookup(word)) {
                    throw new IllegalStateException("lookup of \"" + word + "\" failed on port " + port);
                }
                latencies[i] = (System.nanoTime() - scheduledNanos) / 1e6;
            }
        };
        return CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(connection, task -> new Thread(task).start()))
                        .limit(CONNECTION_COUNT)
                        .toArray(CompletableFuture[]::new))
                .thenApply(_ -> latencies);
    }

    /** Returns the latency of one request in milliseconds, or empty unless its status is 200. */
    OptionalDouble measureRequest(HttpClient client, String method, String target, byte[] body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(createUri(target))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        long startNanos = System.nanoTime();
        int status =
                client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
        return status == 200 ? OptionalDouble.of((System.nanoTime() - startNanos) / 1e6) : OptionalDouble.empty();
    }

    private URI createUri(String target) {
        return URI.create("http://127.0.0.1:" + port + target);
    }
}
