package org.lexstream.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.lexstream.codec.Json;

/** Generates the OpenAPI 3.1 document from the route declarations, so that the two cannot diverge. */
final class OpenApiDocument {
    private static final Route.Content ERROR_CONTENT = new Route.Content(ApiResponse.JSON, ApiResponse.ErrorBody.class);

    private final ObjectNode root = Json.MAPPER.createObjectNode();
    private final SchemaBuilder schemas = JsonSchemaConfig.createGenerator().buildMultipleSchemaDefinitions();

    private OpenApiDocument() {}

    static ObjectNode generate(List<Route> routes) {
        OpenApiDocument document = new OpenApiDocument();
        document.addMetadata();
        routes.forEach(document::addOperation);
        document.addComponents();
        return document.root;
    }

    private void addMetadata() {
        root.put("openapi", "3.1.0")
                .putObject("info")
                .put("title", "lexstream")
                .put("description", "A thesaurus that keeps itself current from the news.")
                .put(
                        "version",
                        Objects.toString(OpenApiDocument.class.getPackage().getImplementationVersion(), "0"));
    }

    private void addOperation(Route route) {
        String method = route.method().toLowerCase(Locale.ROOT);
        ObjectNode operation = root.withObjectProperty("paths")
                .withObjectProperty(route.path())
                .putObject(method)
                .put("operationId", method + route.path().replace("/api", "").replaceAll("\\W", "_"))
                .put("summary", route.summary());
        ArrayNode parameters = operation.putArray("parameters");
        for (QueryParameter<?> parameter : route.parameters()) {
            parameters
                    .addObject()
                    .put("name", parameter.name())
                    .put("in", "query")
                    .put("description", parameter.description())
                    .put("required", parameter.isRequired())
                    .set("schema", Json.MAPPER.valueToTree(parameter.schema()));
        }
        if (route.requestBody() != null) {
            addContent(operation.putObject("requestBody").put("required", true), route.requestBody());
        }
        if (route.isWrite()) {
            operation.putArray("security").addObject().putArray("token");
        }
        ObjectNode responses = operation.putObject("responses");
        addContent(responses.putObject("200").put("description", "The result."), route.responseBody());
        addContent(responses.putObject("default").put("description", "The cause of the error."), ERROR_CONTENT);
    }

    private void addContent(ObjectNode parent, Route.Content content) {
        parent.putObject("content")
                .putObject(content.mediaType())
                .set("schema", schemas.createSchemaReference(content.type()));
    }

    /** Must run last: collecting the definitions also fills in the references that were created before. */
    private void addComponents() {
        ObjectNode components = root.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer")
                .put("description", "The http.token setting. Writes on loopback need none unless it is set.");
        components.set("schemas", schemas.collectDefinitions("components/schemas"));
    }
}
