package org.lexstream.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/**
 * The writer schemas of all releases, indexed by CRC-64-AVRO fingerprint. The resource has one schema per line and is
 * append-only. It is parsed on first use, which is the first record whose fingerprint is not the current one.
 */
final class ReleasedSchemas {
    private static final String RESOURCE_NAME = "released-schemas.jsonl";
    private static final Map<Long, Schema> SCHEMAS_BY_FINGERPRINT = loadSchemas();

    private ReleasedSchemas() {}

    static @Nullable Schema findSchema(long fingerprint) {
        return SCHEMAS_BY_FINGERPRINT.get(fingerprint);
    }

    private static Map<Long, Schema> loadSchemas() {
        try (InputStream input = requireNonNull(ReleasedSchemas.class.getResourceAsStream(RESOURCE_NAME))) {
            return new String(input.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> new Schema.Parser().parse(line))
                    .collect(toUnmodifiableMap(SchemaNormalization::parsingFingerprint64, schema -> schema));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read resource " + RESOURCE_NAME, e);
        }
    }
}
