package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lexstream.runtime.RecoveryFixture.exportLexicon;
import static org.lexstream.runtime.RecoveryFixture.readVersions;
import static org.lexstream.runtime.RecoveryFixture.runRefresh;
import static org.lexstream.runtime.RecoveryFixture.startInstance;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.LogLossDetector;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;

/** Each recovery of docs/operations/recovery.md with the embedded broker, and the access to that broker. */
@Timeout(600)
class EmbeddedRecoveryIT {
    private static final String TOKEN = "a\"token\\with;punctuation";

    @TempDir
    static Path originalDirectory;

    private static String expectedExport;

    @TempDir
    Path tempDirectory;

    private Path data;

    @BeforeAll
    static void createLexicon() throws Exception {
        try (LexiconInstance instance =
                startInstance(originalDirectory, null, OpenMode.LOAD, "threshold=" + RecoveryFixture.THRESHOLD)) {
            RecoveryFixture.ingest(instance.getClient());
        }
        expectedExport = exportLexicon(originalDirectory);
    }

    /** Restores a backup, which has neither stores nor a replica. */
    @BeforeEach
    void restoreBackup() throws IOException {
        data = Files.createDirectory(tempDirectory.resolve("data"));
        FileUtils.copyDirectory(
                originalDirectory.resolve("kafka").toFile(),
                data.resolve("kafka").toFile());
        Files.copy(originalDirectory.resolve("lexicon.json"), data.resolve("lexicon.json"));
    }

    @Test
    void truncatedChangelogIsRecomputedByNextQuery() throws Exception {
        Path inventory = writeInventory(tempDirectory.resolve("inventory"));
        CommandResult.run("refresh", "--data", data, "--set", "concepts.inventory=" + inventory)
                .requireSuccess();
        FileUtils.deleteDirectory(inventory.toFile());
        String exportBeforeLoss = exportLexicon(data);
        Path segment = data.resolve("kafka/lexstream.app-counts-changelog-0/00000000000000000000.log");
        try (FileChannel channel = FileChannel.open(segment, StandardOpenOption.WRITE)) {
            channel.truncate(channel.size() / 2);
        }

        assertThat(exportLexicon(data)).isEqualTo(exportBeforeLoss);
        assertThat(new LogLossDetector(data.resolve("kafka")).findLoss()).isEmpty();
        try (LexiconInstance instance = startInstance(data, null, OpenMode.MAINTAIN)) {
            LexiconClient client = instance.getClient();
            client.send(
                    Topic.SENTENCES,
                    "withdrawn",
                    RecoveryFixture.encodeDocument(new SyntheticCorpus(1).generateSentencesWith("gone", 40)));
            runRefresh(client);
            client.send(Topic.SENTENCES, "withdrawn", null);
            runRefresh(client);
            assertThat(readVersions(client.getCluster()).get("gone|NOUN").stream()
                            .filter(version -> version > 0))
                    .as("a removed entry continues its versions")
                    .hasSizeGreaterThan(1)
                    .doesNotHaveDuplicates()
                    .isSorted();
        }
        assertThat(exportLexicon(data)).isEqualTo(exportBeforeLoss);
    }

    private static Path writeInventory(Path directory) throws IOException {
        Files.createDirectory(directory);
        Files.writeString(directory.resolve("concepts.tsv"), "id\tparent\nSEA\t\nLAND\t\n");
        Files.writeString(directory.resolve("kernel-en.tsv"), "concept\tnouns\nSEA\tsea\nLAND\tland\n");
        return directory;
    }

    @Test
    void fullHeapNamesRemedyOnStandardErrorAndLosesNothing() throws Exception {
        Path launcher = Files.copy(
                Path.of("../lexstream"),
                Files.createDirectory(tempDirectory.resolve("bin")).resolve("lexstream"));
        ProcessBuilder builder = new ProcessBuilder("bash", launcher.toString(), "refresh", "--data", data.toString())
                .redirectOutput(tempDirectory.resolve("stdout").toFile())
                .redirectError(tempDirectory.resolve("stderr").toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "LEXSTREAM_CLASSPATH", System.getProperty("java.class.path"),
                        "LEXSTREAM_OPTS", "-Xmx24m -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + tempDirectory));

        assertThat(builder.start().waitFor()).isEqualTo(3);
        assertThat(tempDirectory.resolve("stdout")).isEmptyFile();
        assertThat(tempDirectory.resolve("stderr")).content().contains("the Java heap is full", "LEXSTREAM_OPTS=-Xmx");
        CommandResult.run("refresh", "--data", data).requireSuccess();
        assertThat(exportLexicon(data)).isEqualTo(expectedExport);
    }

    @Test
    void tokenGuardsBrokerAndOnlyRefreshChangesSettingsOfService() throws Exception {
        try (LexiconInstance service = startInstance(
                data,
                null,
                OpenMode.SERVE,
                "http.token=" + TOKEN,
                "broker.host=0.0.0.0",
                "broker.name=127.0.0.1",
                "threshold=20")) {
            assertThat(service.getPublicAddress())
                    .isNotEqualTo(service.getClient().getCluster().bootstrapServers());
            KafkaCluster.ofEmbedded(service.getPublicAddress(), new Settings(Map.of("http.token", TOKEN)))
                    .checkLogin();
            for (String address : List.of(
                    service.getPublicAddress(), service.getClient().getCluster().bootstrapServers())) {
                try (Admin admin = Admin.create(Map.of(
                        "bootstrap.servers", address, "default.api.timeout.ms", 1000, "request.timeout.ms", 1000))) {
                    assertThatThrownBy(() -> admin.deleteTopics(List.of("lexstream.curation"))
                                    .all()
                                    .get())
                            .hasCauseInstanceOf(TimeoutException.class);
                }
            }
            assertThat(CommandResult.run("refresh", "--data", data).stderr()).contains("has http.token");
            assertThat(CommandResult.run("refresh", "--data", data, "--set", "http.token=0123456789abcdef")
                            .stderr())
                    .contains("http.token must be that of the running service");
            assertThat(CommandResult.run("status", "--data", data).requireSuccess())
                    .contains("threshold=" + RecoveryFixture.THRESHOLD);

            CommandResult.run(
                            "curate",
                            "block",
                            "nounac",
                            "--data",
                            data,
                            "--set",
                            "http.token=" + TOKEN,
                            "--set",
                            "threshold=30")
                    .requireSuccess();
            assertThat(service.getReader().getStatus().settings())
                    .containsEntry("threshold", RecoveryFixture.THRESHOLD);
            CommandResult.run("refresh", "--data", data, "--set", "http.token=" + TOKEN, "--set", "threshold=30")
                    .requireSuccess();
            assertThat(service.getReader().getStatus().settings()).containsEntry("threshold", "30");
        }
    }
}
