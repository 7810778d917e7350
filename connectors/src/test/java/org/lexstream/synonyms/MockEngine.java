package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Imitates Elasticsearch's documented synonyms and reload APIs. Like Elasticsearch, it stores a set before it reloads. */
final class MockEngine implements AutoCloseable {
    private static final String RELOADED = "{\"_shards\": {\"total\": 2, \"successful\": 2, \"failed\": 0}}";
    private static final String SHARD_FAILURE = """
            {"_shards": {"total": 2, "successful": 1, "failed": 1, "failures": [{"index": "news", "reason":
              {"reason": "failed to build synonyms", "caused_by": {"reason": "Invalid synonym rule at line 1"}}}]}}""";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The method and the Authorization header of each request that reloads. */
    final List<String> reloadRequests = new CopyOnWriteArrayList<>();

    /** The outcomes of the next reloads: an HTTP status, or 200 for a shard failure. Later reloads succeed. */
    final Queue<Integer> failures = new ConcurrentLinkedQueue<>();

    private final HttpServer server;
    private volatile JsonNode synonymSet;

    MockEngine() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/news/_reload_search_analyzers", exchange -> reload(exchange, "%s"));
        server.createContext("/_synonyms/lexstream", this::handleSynonymSet);
        server.start();
    }

    String getUrl(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    List<String> getStoredRules() {
        return synonymSet.findValuesAsText("synonyms");
    }

    private void handleSynonymSet(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("PUT")) {
            synonymSet = JSON.readTree(exchange.getRequestBody()).required("synonyms_set");
            reload(exchange, "{\"result\": \"updated\", \"reload_analyzers_details\": %s}");
        } else if (synonymSet == null) {
            respond(exchange, 404, "{\"error\": {\"reason\": \"synonyms set [lexstream] not found\"}}");
        } else {
            int size = Integer.parseInt(exchange.getRequestURI().getQuery().replace("size=", ""));
            respond(
                    exchange,
                    200,
                    JSON.writeValueAsString(Map.of(
                            "count",
                            synonymSet.size(),
                            "synonyms_set",
                            synonymSet.valueStream().limit(size).toList())));
        }
    }

    private void reload(HttpExchange exchange, String template) throws IOException {
        reloadRequests.add(
                exchange.getRequestMethod() + ' ' + exchange.getRequestHeaders().getFirst("Authorization"));
        Integer failure = failures.poll();
        respond(
                exchange,
                failure == null ? 200 : failure,
                template.formatted(failure == null ? RELOADED : SHARD_FAILURE));
    }

    private static void respond(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
