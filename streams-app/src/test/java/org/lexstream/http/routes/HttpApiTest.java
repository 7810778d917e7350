package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.Entry;
import org.lexstream.codec.Json;
import org.lexstream.config.Settings;

/** Tests the API before an instance is attached, which needs no broker. */
class HttpApiTest {
    private final HttpApi api = HttpApi.start(new Settings(Map.of("http.port", "0")));

    @AfterEach
    void stopServer() {
        api.close();
    }

    private HttpResponse<String> fetch(String path) throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            return client.send(
                    HttpRequest.newBuilder(api.getBaseUri().resolve(path)).build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }

    @Test
    void onlyLivenessSucceedsDuringStartup() throws Exception {
        assertThat(fetch("/health").statusCode()).isEqualTo(200);
        for (String path : List.of("/ready", "/metrics", "/api/entries?word=ship", "/api/export")) {
            HttpResponse<String> response = fetch(path);
            assertThat(response.statusCode()).as(path).isEqualTo(503);
            assertThat(response.headers().firstValue("Retry-After")).as(path).contains("1");
        }
    }

    @Test
    void eventStreamStaysOpenDuringStartup() throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            HttpResponse<InputStream> response = client.send(
                    HttpRequest.newBuilder(api.getBaseUri().resolve("/api/changes"))
                            .build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                assertThat(response.statusCode()).isEqualTo(200);
                assertThat(body.readNBytes(4)).asString(UTF_8).isEqualTo(":\n:\n");
            }
        }
    }

    @Test
    void openApiDescribesRoutesAndRecords() throws Exception {
        JsonNode document = Json.MAPPER.readTree(fetch("/openapi.json").body());
        JsonNode operation = document.at("/paths/~1api~1entries/get");
        assertThat(operation.at("/parameters/0/required").asBoolean()).isTrue();
        assertThat(operation.at("/responses/200").findValuesAsText("$ref"))
                .containsExactly("#/components/schemas/WordAnswer");
        assertThat(document.at("/paths/~1api~1curation/post/security").toString())
                .contains("token");

        JsonNode schemas = document.at("/components/schemas");
        assertThat(schemas.at("/WordAnswer/properties/reason").findValuesAsText("type"))
                .containsExactlyInAnyOrder("string", "null");
        assertThat(schemas.at("/Decision/properties/note").findValuesAsText("type"))
                .contains("null");
        assertThat(schemas.at("/Decision/properties/decidedAt/format").asText()).isEqualTo("date-time");
        assertThat(schemas.at("/WordAnswer/required").toString())
                .contains("\"entries\"")
                .doesNotContain("\"reason\"");
        assertThat(schemas.at("/Decision/required").toString())
                .contains("\"action\"")
                .doesNotContain("\"note\"");
        assertThat(schemas.at("/Relation/enum").toString()).contains("ANTONYM");
        assertThat(schemas.at("/Entry/properties").fieldNames())
                .toIterable()
                .containsExactlyElementsOf(Entry.getClassSchema().getFields().stream()
                        .map(Schema.Field::name)
                        .toList());
        assertThat(document.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
    }
}
