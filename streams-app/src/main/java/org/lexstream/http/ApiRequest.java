package org.lexstream.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.util.UrlEncoded;
import org.lexstream.codec.Json;

/** The parameters, headers and body of a request. Invalid input throws an {@link HttpException} with a 4xx status. */
public final class ApiRequest {
    private static final int MAX_BODY_BYTES = 8 * 1024 * 1024;

    private final Context context;
    private final Map<String, String> parameterValues = new HashMap<>();

    /** Rejects a parameter that is not in {@code declaredParameters}, so that a misspelled name is not ignored. */
    ApiRequest(Context context, List<QueryParameter<?>> declaredParameters) {
        this.context = context;
        String query = Objects.toString(context.queryString(), "");
        try {
            // Javalin's own parser drops a parameter that it cannot decode.
            UrlEncoded.decodeUtf8To(query, 0, query.length(), this::addParameter, false, false, false);
        } catch (IllegalArgumentException _) {
            throw new HttpException(400, "the query string is not valid percent-encoded UTF-8");
        }
        List<String> declaredNames =
                declaredParameters.stream().map(QueryParameter::name).toList();
        for (String name : parameterValues.keySet()) {
            if (!declaredNames.contains(name)) {
                throw new HttpException(
                        400, "unknown parameter '%.60s'; this route accepts %s".formatted(name, declaredNames));
            }
        }
    }

    private void addParameter(String name, String value) {
        // HTML forms submit their empty fields too.
        if (value.isEmpty()) {
            return;
        }
        String previousValue = parameterValues.put(name, value);
        if (previousValue != null && !previousValue.equals(value)) {
            throw new HttpException(400, "parameter '%.60s' has more than one value".formatted(name));
        }
    }

    /** Returns the value of a required parameter. */
    public <T> T getParameter(QueryParameter<T> parameter) {
        return findParameter(parameter)
                .orElseThrow(() -> new HttpException(400, "the parameter " + parameter.name() + " is missing"));
    }

    /** Returns the value of an optional parameter. An empty value counts as absent. */
    public <T> Optional<T> findParameter(QueryParameter<T> parameter) {
        return Optional.ofNullable(parameterValues.get(parameter.name())).map(parameter::parse);
    }

    public Optional<String> findHeader(String name) {
        return Optional.ofNullable(context.header(name));
    }

    public byte[] readBody() {
        byte[] body;
        try {
            body = context.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
        } catch (IOException e) {
            throw new HttpException(400, "the request body is incomplete: " + e.getMessage());
        }
        if (body.length > MAX_BODY_BYTES) {
            throw new HttpException(413, "the request body is longer than " + MAX_BODY_BYTES + " bytes");
        }
        return body;
    }

    /** Parses the body as JSON. An unknown field is an error, like an unknown parameter. */
    public <T> T readJsonBody(Class<T> type) throws IOException {
        T value;
        try {
            value = Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(readBody());
        } catch (JsonProcessingException e) {
            throw new HttpException(400, "invalid JSON in the request body: " + e.getOriginalMessage());
        }
        if (value == null) {
            throw new HttpException(400, "the request body must be a JSON object, not null");
        }
        return value;
    }
}
