package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.codec.Json;
import org.lexstream.config.Settings;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;

/** A secured cluster: SCRAM over TLS, a password in a file, and only the topics and ACLs that are printed. */
@Timeout(600)
class SecuredClusterIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    @TempDir
    static Path tempDirectory;

    private static SecuredBroker broker;
    private static Path corpusFile;

    @BeforeAll
    static void startBroker() throws Exception {
        broker = new SecuredBroker(tempDirectory);
        Files.writeString(tempDirectory.resolve("password"), SecuredBroker.PASSWORD + "\n");
        Files.writeString(tempDirectory.resolve("wrong"), "battery-staple");
        corpusFile = Files.writeString(
                tempDirectory.resolve("news.conllu"),
                SyntheticCorpus.toConllu("first", new SyntheticCorpus(1).generateSentences(600)));
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void ingestAndServiceRunWithOnlyPrintedAcls() throws Exception {
        Map<String, String> settings = buildSettings("main.", "password");
        broker.createTopicsAndAcls(settings, Set.of());
        assertThat(runCommand("ingest", "alone", settings, corpusFile).requireSuccess())
                .startsWith("1 documents");
        assertThat(runCommand("neighbors", "alone", settings, "nounaa").requireSuccess())
                .contains("nounab");
        TopicPartition transit = new TopicPartition("main.app-by-word", 0);
        assertThat(broker.admin
                        .listOffsets(Map.of(transit, OffsetSpec.earliest()))
                        .partitionResult(transit)
                        .get()
                        .offset())
                .as("consumed records are purged")
                .isPositive();

        String servers = settings.get("kafka.bootstrap.servers");
        Settings userSettings = new Settings(settings);
        try (HttpApi server = HttpApi.start(userSettings)) {
            assertThat(sendGet(server, "/health").statusCode()).isEqualTo(200);
            assertThat(sendGet(server, "/ready").statusCode()).isEqualTo(503);
            try (LexiconInstance instance = LexiconInstance.start(
                    new LexiconLocator(new DataDirectory(tempDirectory.resolve("service")), servers, userSettings),
                    OpenMode.SERVE)) {
                server.attach(instance);
                await().atMost(TIMEOUT).until(() -> sendGet(server, "/ready").statusCode() == 200);
                assertCommandDoesNotJoinRunningGroup(settings);
                await().atMost(TIMEOUT)
                        .untilAsserted(() -> assertThat(
                                        sendGet(server, "/metrics").body().lines())
                                .contains(
                                        "lexstream_documents 2.0",
                                        "lexstream_lag_records 0.0",
                                        "lexstream_freshness_seconds 0.0",
                                        "lexstream_kafka_up 1.0"));
                assertThat(sendGet(server, "/api/status").body()).contains("\"documents\":2,", "\"lag\":0");
                assertThat(Json.MAPPER
                                .readTree(sendGet(server, "/openapi.json").body())
                                .at("/components/schemas/ServiceStatus")
                                .toString())
                        .contains("\"lag\"")
                        .doesNotContain("\"lexicon\"");
                assertAlertsAndDashboardUseExportedMetrics(
                        sendGet(server, "/metrics").body());
            }
        }
        assertThat(describeConsumerGroup().members())
                .as("a clean stop leaves the group")
                .isEmpty();
    }

    private static void assertCommandDoesNotJoinRunningGroup(Map<String, String> settings) throws Exception {
        Path secondCorpusFile = Files.writeString(
                tempDirectory.resolve("more.conllu"),
                SyntheticCorpus.toConllu("second", new SyntheticCorpus(2).generateSentences(50)));
        assertThat(runCommand("ingest", "guest", settings, secondCorpusFile).requireSuccess())
                .startsWith("2 documents");
        try (var stores = Files.walk(tempDirectory.resolve("guest").resolve("stores"))) {
            assertThat(stores).noneMatch(path -> path.endsWith("rocksdb"));
        }
    }

    private static void assertAlertsAndDashboardUseExportedMetrics(String metrics) throws IOException {
        for (String file : List.of("alerts.yml", "dashboard.json")) {
            assertThat(Pattern.compile("lexstream_(?!feed)\\w+")
                            .matcher(Files.readString(Path.of("../deploy", file)))
                            .results()
                            .map(MatchResult::group))
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(metrics).contains("\n" + name + " "));
        }
    }

    @Test
    void missingTopicsAreListedWhenCreationIsDenied() throws Exception {
        CommandResult result = runCommand("ingest", "missing", buildSettings("missing.", "password"), corpusFile);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("may not create topics", "missing.sentences", "lexstream topics");
    }

    @Test
    void inputTopicWithRetentionIsRejectedWithFixCommand() throws Exception {
        Map<String, String> settings = buildSettings("expiring.", "password");
        broker.createTopicsAndAcls(settings, Set.of("expiring.sentences"));
        CommandResult result = runCommand("ingest", "expiring", settings, corpusFile);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("--topic expiring.sentences --add-config cleanup.policy=compact");
    }

    @Test
    void wrongPasswordIsReportedAndNotPrinted() throws Exception {
        CommandResult result = runCommand("ingest", "refused", buildSettings("main.", "wrong"), corpusFile);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("refused the login").doesNotContain("battery-staple");
    }

    private static Map<String, String> buildSettings(String prefix, String passwordFile) {
        return broker.buildServiceSettings(prefix, "${dir:%s:%s}".formatted(tempDirectory, passwordFile));
    }

    private static CommandResult runCommand(
            String command, String directoryName, Map<String, String> settings, Object argument) throws IOException {
        return broker.runCommand(command, tempDirectory.resolve(directoryName), settings, argument);
    }

    private static ConsumerGroupDescription describeConsumerGroup() throws Exception {
        return broker.admin
                .describeConsumerGroups(List.of("main.app"))
                .all()
                .get()
                .get("main.app");
    }

    private static HttpResponse<String> sendGet(HttpApi server, String path) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(server.getBaseUri().resolve(path))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
