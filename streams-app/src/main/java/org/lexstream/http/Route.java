package org.lexstream.http;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API, declared once for routing and for the OpenAPI document.
 *
 * @param requestBody null if the request has no body
 */
public record Route(
        String method,
        String path,
        String summary,
        boolean isWrite,
        List<QueryParameter<?>> parameters,
        @Nullable Content requestBody,
        Workload workload,
        Content responseBody,
        Handler<ApiResponse> handler) {

    /** The cost class of a route, which selects its thread type and concurrency limit. */
    public enum Workload {
        /** Ends within milliseconds, or waits without using the CPU. Runs on a virtual thread, with no limit. */
        LOOKUP,
        /** Iterates over a whole table. */
        SCAN,
        /** Sends server-sent events until the client disconnects. */
        EVENT_STREAM
    }

    /** Called concurrently. {@code BadInputException} maps to status 400, and {@code ServiceException} to 503. */
    public interface Handler<T> {
        T handle(ApiRequest request) throws IOException, InterruptedException;
    }

    /** A media type, and the Java type from which its JSON Schema is generated. */
    public record Content(String mediaType, Class<?> type) {}

    public static Builder get(String path, String summary, QueryParameter<?>... parameters) {
        return new Builder("GET", path, summary, List.of(parameters));
    }

    public static Builder post(String path, String summary, QueryParameter<?>... parameters) {
        return new Builder("POST", path, summary, List.of(parameters));
    }

    public static Builder delete(String path, String summary, QueryParameter<?>... parameters) {
        return new Builder("DELETE", path, summary, List.of(parameters));
    }

    /** Collects the optional properties. Each {@code respondWith} method builds the route. */
    public static final class Builder {
        private final String method;
        private final String path;
        private final String summary;
        private final List<QueryParameter<?>> parameters;
        private @Nullable Content requestBody;
        private Workload workload = Workload.LOOKUP;
        private boolean isWrite;

        private Builder(String method, String path, String summary, List<QueryParameter<?>> parameters) {
            this.method = method;
            this.isWrite = !method.equals("GET");
            this.path = path;
            this.summary = summary;
            this.parameters = parameters;
        }

        public Builder withJsonBody(Class<?> type) {
            requestBody = new Content(ApiResponse.JSON, type);
            return this;
        }

        public Builder withTextBody(String mediaType) {
            requestBody = new Content(mediaType, String.class);
            return this;
        }

        /** Marks a POST as a read, which needs no token. Its query is too long for a URL. */
        public Builder asRead() {
            isWrite = false;
            return this;
        }

        /** Marks the route as a {@link Workload#SCAN}. */
        public Builder asScan() {
            workload = Workload.SCAN;
            return this;
        }

        public <T> Route respondWithJson(Class<T> type, Handler<T> handler) {
            return build(new Content(ApiResponse.JSON, type), request -> ApiResponse.ofJson(handler.handle(request)));
        }

        /** Builds a route whose handler creates a textual response itself. */
        public Route respondWith(String mediaType, Handler<ApiResponse> handler) {
            return build(new Content(mediaType, String.class), handler);
        }

        /**
         * Builds a route for server-sent events. The body must write and flush at least a comment every few seconds,
         * since only a write detects a closed connection. It is interrupted when the server stops.
         */
        public Route respondWithEvents(Handler<ApiResponse.BodyWriter> handler) {
            workload = Workload.EVENT_STREAM;
            String mediaType = "text/event-stream";
            // The header disables nginx's response buffering, which would delay events.
            return respondWith(
                    mediaType,
                    request -> ApiResponse.ofStream(mediaType, handler.handle(request))
                            .withHeader("X-Accel-Buffering", "no"));
        }

        private Route build(Content responseBody, Handler<ApiResponse> handler) {
            return new Route(method, path, summary, isWrite, parameters, requestBody, workload, responseBody, handler);
        }
    }
}
