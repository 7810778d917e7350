package org.lexstream.synonyms;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Sends JSON requests to Solr, Elasticsearch or OpenSearch, and detects failures that are reported with status 200. */
final class EngineClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(60);
    private static final int MAX_REASON_CHARS = 600;

    /** The statuses with which the engines report rules that they cannot parse. */
    private static final Set<Integer> REJECTION_STATUSES = Set.of(400, 500);

    private final HttpClient httpClient;
    private final @Nullable Password authorization;

    EngineClient(HttpClient httpClient, @Nullable Password authorization) {
        this.httpClient = httpClient;
        this.authorization = authorization;
    }

    static HttpClient createHttpClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    /** Sends {@code body} as JSON, and returns the response body, which is a missing node unless it is JSON. */
    JsonNode sendRequest(String method, URI uri, @Nullable Object body) throws IOException {
        return checkResponse(exchange(method, uri, body));
    }

    /** Sends a request without a body, and returns a missing node if the status is 404. */
    JsonNode sendIgnoringNotFound(String method, URI uri) throws IOException {
        HttpResponse<String> response = exchange(method, uri, null);
        return response.statusCode() == 404 ? MissingNode.getInstance() : checkResponse(response);
    }

    private HttpResponse<String> exchange(String method, URI uri, @Nullable Object body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(REQUEST_TIMEOUT);
        if (body == null) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else {
            request.method(method, HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                    .header("Content-Type", "application/json; charset=utf-8");
        }
        if (authorization != null) {
            request.header("Authorization", authorization.value());
        }
        try {
            return httpClient.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new IOException("no response from %s: %s".formatted(uri.getAuthority(), e), e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + uri.getAuthority());
        }
    }

    private static JsonNode checkResponse(HttpResponse<String> response) throws IOException {
        // The query is omitted because it can contain a secret.
        String request = response.request().method() + ' ' + response.uri().getPath();
        JsonNode body = parseJson(response.body());
        int status = response.statusCode();
        if (status / 100 != 2) {
            String message =
                    "%s returned HTTP status %d%s".formatted(request, status, formatReason(body.path("error")));
            throw REJECTION_STATUSES.contains(status)
                    ? new EngineRejectionException(message)
                    : new IOException(message);
        }
        for (JsonNode shards : body.findValues("_shards")) {
            if (shards.path("failed").asInt() > 0) {
                throw new EngineRejectionException("%s failed on %d of %d shards%s"
                        .formatted(
                                request,
                                shards.path("failed").asInt(),
                                shards.path("total").asInt(),
                                formatReason(shards.path("failures").path(0))));
            }
        }
        // SolrCloud lists the replicas that failed.
        if (body.hasNonNull("failure")) {
            throw new EngineRejectionException(request + " failed" + formatReason(body.path("failure")));
        }
        return body;
    }

    private static JsonNode parseJson(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException _) {
            return MissingNode.getInstance();
        }
    }

    /** Returns the messages of {@code error} and its causes after a colon, or the empty string if it is missing. */
    private static String formatReason(JsonNode error) {
        if (error.isMissingNode()) {
            return "";
        }
        List<String> messages = streamMessages(error).distinct().toList();
        String reason = messages.isEmpty() ? error.toString() : String.join(": ", messages);
        return ": "
                + reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS))
                        .replaceAll("\\p{Cc}+", " ");
    }

    private static Stream<String> streamMessages(JsonNode error) {
        if (!error.isObject()) {
            return Stream.ofNullable(error.textValue());
        }
        // Solr nests the causes in "trace", which before version 10 is a stack trace as text.
        Stream<String> solrCauses = streamMessages(error.path("trace").path("causedBy"));
        return Stream.concat(
                Stream.of("msg", "reason", "caused_by")
                        .filter(error::has)
                        .flatMap(field -> streamMessages(error.get(field))),
                solrCauses);
    }
}
