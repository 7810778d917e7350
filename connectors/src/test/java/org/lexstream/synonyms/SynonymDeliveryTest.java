package org.lexstream.synonyms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SynonymDeliveryTest {
    @TempDir
    Path outputDirectory;

    private MockEngine engine;
    private Path file;
    private SynonymDelivery delivery;

    @BeforeEach
    void startEngine() throws IOException {
        engine = new MockEngine();
        file = outputDirectory.resolve("synonyms.txt");
    }

    @AfterEach
    void stopEngine() {
        engine.close();
        if (delivery != null) {
            delivery.close();
        }
    }

    private void startDelivery(String... keysAndValues) {
        Map<String, String> settings = new HashMap<>(Map.of("synonyms.interval.ms", "1"));
        for (int index = 0; index < keysAndValues.length; index += 2) {
            settings.put(keysAndValues[index], keysAndValues[index + 1]);
        }
        delivery = new SynonymDelivery(new SynonymDeliveryConfig(settings));
    }

    private void startFileDelivery() {
        startDelivery(
                "synonyms.file",
                file.toString(),
                "reload.url",
                engine.getUrl("/news/_reload_search_analyzers"),
                "reload.authorization",
                "ApiKey k");
    }

    /** Delivers {@code ruleCount} weighted rules once any short backoff has elapsed. */
    private SynonymTargetStatus deliverRules(int ruleCount) throws InterruptedException {
        Thread.sleep(20);
        List<SynonymRule> rules = IntStream.range(0, ruleCount)
                .mapToObj(index ->
                        new SynonymRule("w" + index, List.of(new Synonym("surge", SynonymOrigin.UNREVIEWED, 25))))
                .toList();
        delivery.updateTargets(new SynonymRules(rules, Map.of()));
        return delivery.getStatuses().getLast();
    }

    @Test
    void reloadIsRetriedOnFailureAndSkippedWhenUnchanged() throws Exception {
        startFileDelivery();
        engine.failures.add(503);
        assertThat(deliverRules(1).message()).contains("HTTP status 503");
        assertThat(file).hasContent("w0 => w0, surge");
        assertThat(deliverRules(1).state()).isEqualTo("ok");
        deliverRules(1);
        assertThat(engine.reloadRequests).containsExactly("POST ApiKey k", "POST ApiKey k");
        assertThat(outputDirectory.toFile().list()).containsExactly("synonyms.txt");
    }

    @Test
    void shardFailureRestoresLastAcceptedFileAfterOutageAndRestart() throws Exception {
        startFileDelivery();
        deliverRules(1);
        engine.failures.addAll(List.of(503, 200));
        deliverRules(2);
        delivery.close();
        startFileDelivery();

        SynonymTargetStatus status = deliverRules(3);

        assertThat(status.state()).isEqualTo("failing");
        assertThat(status.message()).contains("1 of 2 shards", "Invalid synonym rule at line 1", "were restored");
        assertThat(file).hasContent("w0 => w0, surge");
        assertThat(engine.reloadRequests).hasSize(4);
        assertThat(deliverRules(3).rules()).isEqualTo(3);
    }

    @Test
    void symbolicLinkAndModeSurviveReplacement() throws Exception {
        Path linkTarget =
                Files.createDirectory(outputDirectory.resolve("shared")).resolve("rules.txt");
        Files.createSymbolicLink(file, Path.of("shared/rules.txt"));
        startDelivery("synonyms.file", file.toString());
        deliverRules(1);
        Files.setPosixFilePermissions(linkTarget, PosixFilePermissions.fromString("rw-rw----"));
        deliverRules(2);
        assertThat(file).isSymbolicLink();
        assertThat(Files.readAllLines(linkTarget)).containsExactly("w0 => w0, surge|0.25", "w1 => w1, surge|0.25");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(linkTarget)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void cumulativeMassDeletionIsRejectedUntilFileIsDeleted() throws Exception {
        startDelivery("synonyms.file", file.toString());
        deliverRules(100);
        deliverRules(80);
        assertThat(deliverRules(70).message()).contains("from 100 to 70");
        assertThat(Files.readAllLines(file)).hasSize(80);
        Files.delete(file);
        deliverRules(70);
        assertThat(Files.readAllLines(file)).hasSize(70);
    }

    @Test
    void elasticsearchSetIsCreatedReplacedAndRestored() throws Exception {
        startDelivery("synonyms.url", engine.getUrl("/_synonyms/lexstream"), "synonyms.authorization", "ApiKey s");
        deliverRules(12);
        assertThat(deliverRules(11).deliveredAt()).isNotNull();
        assertThat(engine.getStoredRules()).hasSize(11).startsWith("w0 => w0, surge");
        engine.failures.add(200);
        assertThat(deliverRules(13).message()).contains("failed to build synonyms", "were restored");
        assertThat(engine.getStoredRules()).hasSize(11);
        assertThat(deliverRules(10_001).message()).contains("at most 10000");
        assertThat(engine.reloadRequests).hasSize(4).containsOnly("PUT ApiKey s");
    }

    @Test
    void failingTargetDoesNotBlockOthers() throws Exception {
        startDelivery(
                "synonyms.url",
                engine.getUrl("/solr/missing/schema/analysis/synonyms/x,") + engine.getUrl("/_synonyms/lexstream"));
        deliverRules(1);
        assertThat(delivery.getStatuses())
                .extracting(SynonymTargetStatus::state)
                .containsExactly("failing", "ok");
    }

    @Test
    void ruleLimitOfElasticsearchApplies() {
        SynonymDeliveryConfig config = new SynonymDeliveryConfig(Map.of("synonyms.url", engine.getUrl("/_synonyms/x")));
        assertThat(config.getRuleOptions("fr").maxRules()).isEqualTo(10_000);
        assertThat(config.getRuleOptions("fr").stopWords()).contains("de").doesNotContain("the");
    }

    @ParameterizedTest
    @CsvSource({
        "synonyms.url, http://127.0.0.1/news, must have the form",
        "synonyms.url, http://user:secret@127.0.0.1/_synonyms/x, synonyms.authorization",
        "synonyms.file, /missing/synonyms.txt, writable directory",
        "synonyms.per.word, 3, no target"
    })
    void invalidSettingIsRejected(String key, String value, String expectedMessage) {
        assertThatThrownBy(() -> startDelivery(key, value))
                .hasMessageContaining(expectedMessage)
                .hasMessageNotContaining("secret");
    }
}
