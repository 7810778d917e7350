package org.lexstream.lexicon.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.filter.FilteringGeneratorDelegate;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.JsonSerde;

/** Serializes query results as JSON. A nested Avro record has the same form as on a JSON topic. Thread-safe. */
public final class ResultJson {
    private static final ObjectMapper MAPPER = JsonSerde.mapper();

    private ResultJson() {}

    public static String toJson(Object result) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(result, bytes);
        return bytes.toString(UTF_8);
    }

    /** Serializes {@code result} without its top-level field {@code excludedField}, and without building a tree. */
    public static String toJsonWithout(Object result, String excludedField) {
        TokenFilter filter = new TokenFilter() {
            @Override
            public @Nullable TokenFilter includeProperty(String name) {
                return name.equals(excludedField) ? null : INCLUDE_ALL;
            }
        };
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator generator = new FilteringGeneratorDelegate(
                MAPPER.createGenerator(bytes), filter, TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH, true)) {
            MAPPER.writeValue(generator, result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(UTF_8);
    }

    public static void write(Object result, ByteArrayOutputStream out) {
        try {
            MAPPER.writeValue(out, result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Converts {@code result} to a mutable tree, so that the caller can add or remove fields. */
    public static ObjectNode toTree(Object result) {
        return MAPPER.valueToTree(result);
    }
}
