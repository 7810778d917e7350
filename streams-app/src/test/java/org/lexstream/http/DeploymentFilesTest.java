package org.lexstream.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.Secrets;
import org.lexstream.config.Settings;
import org.lexstream.kafka.UnsafeKafkaSettings;

/** Checks the files in {@code deploy/} against the product's settings and access rules. No container engine is used. */
class DeploymentFilesTest {
    private static final Path DEPLOY = Path.of("../deploy");
    private static final String TOKEN = "0123456789abcdef";

    private static List<JsonNode> readYaml(String fileName) throws IOException {
        return new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(DEPLOY.resolve(fileName).toFile())
                .readAll();
    }

    private static Settings parseSettings(String propertiesText) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(propertiesText));
        Map<String, String> values = new HashMap<>();
        properties
                .stringPropertyNames()
                .forEach(key -> values.put(key, Secrets.resolve(key, properties.getProperty(key))));
        Settings settings = new Settings(values);
        UnsafeKafkaSettings.check(settings);
        return settings;
    }

    private static void assertWriteNeedsOnlyToken(Settings settings, String host, String token) {
        AccessPolicy policy = new AccessPolicy(settings, false);
        policy.checkAccess(AccessPolicy.RequestKind.READ, Map.of("Host", host)::get);
        policy.checkAccess(
                AccessPolicy.RequestKind.WRITE, Map.of("Host", host, "Authorization", "Bearer " + token)::get);
        assertThatThrownBy(() -> policy.checkAccess(AccessPolicy.RequestKind.WRITE, Map.of("Host", host)::get))
                .hasMessageContaining("Bearer TOKEN");
    }

    @Test
    void kubernetesPodAcceptsEveryNameOfItsServices(@TempDir Path secrets) throws IOException {
        Files.writeString(secrets.resolve("http-token"), TOKEN + "\n");
        Files.writeString(secrets.resolve("kafka-password"), "password\n");
        List<JsonNode> resources = readYaml("kubernetes.yml");
        JsonNode container = resources.getLast().at("/spec/template/spec/containers/0");
        String properties = resources
                .getFirst()
                .at("/data/lexstream.properties")
                .asText()
                .replace("/run/secrets/lexstream", secrets.toString());
        Map<String, String> podFields = Map.of("metadata.name", "lexstream-1", "metadata.namespace", "default");
        for (JsonNode variable : container.get("env")) {
            String value = podFields.getOrDefault(
                    variable.at("/valueFrom/fieldRef/fieldPath").asText(), "");
            properties = properties.replace("${env:" + variable.get("name").asText() + "}", value);
        }
        Settings settings = parseSettings(properties);

        for (String host : List.of(
                "10.1.2.3",
                "localhost",
                "lexstream",
                "lexstream.default",
                "lexstream.default.svc",
                "lexstream.default.svc.cluster.local",
                "lexstream-1.lexstream-pods.default.svc.cluster.local")) {
            assertWriteNeedsOnlyToken(settings, host + ":8080", TOKEN);
        }
        assertThat(container.at("/ports/0/containerPort").asInt()).isEqualTo(settings.get(Settings.HTTP_PORT));
        assertThat(container.at("/readinessProbe/httpGet/path").asText())
                .as("a route that reads only the replica, so that a pod stays in service while Kafka is down")
                .isEqualTo("/api/status");
    }

    @Test
    void imageCreatesAndKeepsTokenThatItsSettingsReferTo(@TempDir Path volume) throws Exception {
        String generatedToken = runEntrypoint(volume, "").get(Settings.HTTP_TOKEN);
        Settings restarted = runEntrypoint(volume, "");

        assertThat(generatedToken).matches("\\p{XDigit}{32}");
        assertThat(restarted.get(Settings.BROKER_HOST)).isEqualTo("0.0.0.0");
        assertWriteNeedsOnlyToken(restarted, "127.0.0.1:8080", generatedToken);
        assertWriteNeedsOnlyToken(runEntrypoint(volume, TOKEN), "lexstream:8080", TOKEN);
    }

    /** Runs the script with {@code volume} in place of /data, and returns the settings that the service would get. */
    private static Settings runEntrypoint(Path volume, String token) throws Exception {
        Matcher config =
                Pattern.compile("LEXSTREAM_CONFIG=(\\S+)").matcher(Files.readString(DEPLOY.resolve("Dockerfile")));
        assertThat(config.find()).isTrue();
        String script = Files.readString(DEPLOY.resolve("entrypoint.sh"))
                .replace("/data", volume.toString())
                .replace("exec lexstream", "exec true");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script);
        builder.environment().putAll(Map.of("LEXSTREAM_CONFIG", config.group(1), "LEXSTREAM_TOKEN", token));
        assertThat(builder.start().waitFor()).isZero();
        return parseSettings(
                Files.readString(DEPLOY.resolve("image.properties")).replace("/data", volume.toString()));
    }

    @Test
    void composeRunsBrokerOfClientVersionAndAllowsCleanStops() throws IOException {
        JsonNode services = readYaml("compose.yml").getFirst().get("services");

        assertThat(services.at("/kafka/image").asText()).isEqualTo("apache/kafka:" + AppInfoParser.getVersion());
        assertThat(services.findValuesAsText("stop_grace_period")).containsExactly("60s", "60s");
    }
}
