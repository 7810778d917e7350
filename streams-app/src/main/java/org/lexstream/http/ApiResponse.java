package org.lexstream.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.lexstream.lexicon.query.ResultJson;

/** A response that has not been sent yet. Every body is UTF-8. */
public record ApiResponse(int status, String mediaType, Map<String, String> headers, BodyWriter body) {
    static final String JSON = "application/json";

    /** Writes a response body. Writes block while the client does not read, up to the server's idle timeout. */
    public interface BodyWriter {
        void writeTo(OutputStream out) throws IOException, InterruptedException;
    }

    /** A body that is complete in memory, so that its length is known before it is sent. */
    record BufferedBody(ByteArrayOutputStream buffer) implements BodyWriter {
        @Override
        public void writeTo(OutputStream out) throws IOException {
            buffer.writeTo(out);
        }
    }

    /** The body of every response with a status of 400 or more. */
    record ErrorBody(String error) {}

    public static ApiResponse ofJson(Object result) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultJson.write(result, json);
        return new ApiResponse(200, JSON, Map.of(), new BufferedBody(json));
    }

    public static ApiResponse ofText(String mediaType, String text) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        buffer.writeBytes(text.getBytes(UTF_8));
        return new ApiResponse(200, mediaType, Map.of(), new BufferedBody(buffer));
    }

    /**
     * Creates a response whose body is sent while it is written. If {@code body} throws, the connection is aborted, so
     * that the client cannot mistake a truncated body for a complete one.
     */
    public static ApiResponse ofStream(String mediaType, BodyWriter body) {
        return new ApiResponse(200, mediaType, Map.of(), body);
    }

    static ApiResponse ofError(int status, String message) {
        return new ApiResponse(
                status, JSON, Map.of(), ofJson(new ErrorBody(message)).body());
    }

    public ApiResponse withHeader(String name, String value) {
        Map<String, String> extendedHeaders = new HashMap<>(headers);
        extendedHeaders.put(name, value);
        return new ApiResponse(status, mediaType, extendedHeaders, body);
    }
}
