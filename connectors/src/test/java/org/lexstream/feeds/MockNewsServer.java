package org.lexstream.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback HTTP server that records requests and whose responses can be changed during a test. */
public final class MockNewsServer implements AutoCloseable {
    public record RecordedRequest(String path, Headers headers, long receivedNanos) {}

    private final HttpServer server;
    private final ExecutorService executor = Executors.newCachedThreadPool();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();

    public MockNewsServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(executor);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            requests.add(new RecordedRequest(path, exchange.getRequestHeaders(), System.nanoTime()));
            handlers.getOrDefault(path, unmatched -> sendResponse(unmatched, 404, new byte[0]))
                    .handle(exchange);
        });
        server.start();
    }

    public String getUrl(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    public void setHandler(String path, HttpHandler handler) {
        handlers.put(path, handler);
    }

    /** Serves {@code text} with an ETag, and responds with 304 to a matching {@code If-None-Match}. */
    public void stubBody(String path, String text) {
        String etag = "\"" + text.hashCode() + "\"";
        setHandler(path, exchange -> {
            boolean isNotModified = etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"));
            sendResponse(
                    exchange,
                    isNotModified ? 304 : 200,
                    isNotModified ? new byte[0] : text.getBytes(UTF_8),
                    "ETag",
                    etag);
        });
    }

    public void stubStatus(String path, int status, String... headers) {
        setHandler(path, exchange -> sendResponse(exchange, status, new byte[0], headers));
    }

    /** Accepts requests to {@code path} and never responds. */
    public void stubNoResponse(String path) {
        setHandler(path, _ -> {});
    }

    public List<RecordedRequest> getRequests(String path) {
        return requests.stream().filter(request -> request.path().equals(path)).toList();
    }

    public static void sendResponse(HttpExchange exchange, int status, byte[] body, String... headers)
            throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    public static String buildRss(String... items) {
        return "<rss version='2.0'><channel><title>The Daily</title>" + String.join("", items) + "</channel></rss>";
    }

    public static String buildItem(String guid, String link, String title, String text) {
        return "<item><guid isPermaLink='false'>%s</guid><link>%s</link><title>%s</title><description>%s</description></item>"
                .formatted(guid, link, title, text);
    }

    @Override
    public void close() {
        server.stop(0);
        executor.shutdownNow();
    }
}
