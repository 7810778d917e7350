package org.lexstream.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A loopback server that implements the subset of the Apicurio Registry API that its serde calls. */
final class MockSchemaRegistry implements AutoCloseable {
    private static final String PATH = "/apis/registry/v3";

    /** Selects the HTTP methods that receive {@link #failureStatus}. */
    volatile Predicate<String> failingMethods = _ -> false;

    volatile int failureStatus = 503;

    final AtomicInteger failedRequestCount = new AtomicInteger();
    final Set<String> registeredSubjects = ConcurrentHashMap.newKeySet();
    private final CopyOnWriteArrayList<JsonNode> contents = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    MockSchemaRegistry() throws IOException {
        server.createContext(PATH, this::handleRequest);
        server.start();
    }

    Map<String, String> getSerdeConfig() {
        return Map.of(
                "apicurio.registry.url",
                        "http://127.0.0.1:" + server.getAddress().getPort() + PATH,
                "apicurio.registry.auto-register", "true",
                "apicurio.registry.retry-count", "0");
    }

    Codec createCodec() {
        return new Codec("io.apicurio.registry.serde.avro.AvroSerde", getSerdeConfig());
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        String[] path =
                exchange.getRequestURI().getPath().substring(PATH.length() + 1).split("/", -1);
        if (failingMethods.test(exchange.getRequestMethod())) {
            failedRequestCount.incrementAndGet();
            sendResponse(
                    exchange, failureStatus, "{\"status\": %d, \"title\": \"mock failure\"}".formatted(failureStatus));
        } else if (exchange.getRequestMethod().equals("POST")) {
            JsonNode artifact = new ObjectMapper().readTree(exchange.getRequestBody());
            registeredSubjects.add(artifact.path("artifactId").asText());
            contents.addIfAbsent(artifact.at("/firstVersion/content"));
            int id = contents.indexOf(artifact.at("/firstVersion/content")) + 1;
            sendResponse(
                    exchange,
                    200,
                    "{\"version\": {\"artifactId\": %s, \"version\": \"%d\", \"contentId\": %<d, \"globalId\": %<d}}"
                            .formatted(artifact.get("artifactId"), id));
        } else {
            // The mock uses one schema id for both ids/contentIds/ID and groups/GROUP/artifacts/ARTIFACT/versions/ID.
            int id = Integer.parseInt(path[path[0].equals("ids") ? 2 : 5]);
            if (id < 1 || id > contents.size()) {
                sendResponse(exchange, 404, "{\"status\": 404, \"title\": \"no such content\"}");
            } else if (exchange.getRequestURI().getPath().contains("/references")) {
                JsonNode references = contents.get(id - 1).path("references");
                sendResponse(exchange, 200, references.isArray() ? references.toString() : "[]");
            } else {
                sendResponse(exchange, 200, contents.get(id - 1).get("content").asText());
            }
        }
    }

    private static void sendResponse(HttpExchange exchange, int status, String json) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, json.getBytes(UTF_8).length);
        exchange.getResponseBody().write(json.getBytes(UTF_8));
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
