package org.lexstream.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Change;
import org.lexstream.avro.ChangeKind;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;

@Timeout(120)
class CodecTest {
    private static final String TOPIC = "lexstream.changes";
    private static final Change CHANGE = new Change(
            "\"<b>,\t=>", Pos.NOUN, ChangeKind.NEW, List.of("=é\n"), List.of(), true, 3L, Instant.ofEpochMilli(1234));

    private final MockSchemaRegistry registry;

    CodecTest() throws IOException {
        registry = new MockSchemaRegistry();
    }

    @AfterEach
    void stopRegistry() {
        registry.close();
    }

    @Test
    void codecWritesConfiguredEncodingAndReadsAllEncodings() {
        byte[] avro = new Codec(Codec.AVRO, Map.of()).encode(TOPIC, CHANGE);
        byte[] json = new Codec(Codec.JSON, Map.of()).encode(TOPIC, CHANGE);
        try (Codec writer = registry.createCodec();
                Codec reader = registry.createCodec()) {
            byte[] framed = writer.encode(TOPIC, CHANGE);
            assertThat(avro).startsWith(0xC3, 1);
            assertThat(new String(json, UTF_8)).startsWith("{\"lemma\":").doesNotContain("\n", "\t");
            assertThat(framed).startsWith(0, 0, 0, 0);
            for (byte[] value : List.of(avro, json, framed)) {
                assertThat(reader.decode(TOPIC, Change.class, value)).isEqualTo(CHANGE);
            }
            assertThatThrownBy(() -> reader.decode(TOPIC, Entry.class, framed))
                    .isInstanceOf(SerializationException.class)
                    .hasMessageContaining("not an Avro Entry record");
        }
    }

    @Test
    void unknownSchemaIdIsRejectedWhileRegistryIsAvailable() {
        try (Codec codec = registry.createCodec()) {
            assertThatThrownBy(() -> codec.decode(TOPIC, Change.class, new byte[] {0, 0, 0, 0, 99, 1}))
                    .isInstanceOf(SerializationException.class)
                    .hasMessageContaining("the schema registry is available");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lexstream.neighbors", "lexstream.aliases", "lexstream.senses"})
    void probeRegistersOnlyTheSubjectOfTheRejectedTopic(String topic) {
        try (Codec codec = registry.createCodec()) {
            assertThatThrownBy(() -> codec.decode(topic, Change.class, new byte[] {0, 0, 0, 0, 99, 1}))
                    .isInstanceOf(SerializationException.class);
        }
        assertThat(registry.registeredSubjects).containsExactly("lexstream.rejected-value");
    }

    @Test
    void decodeRetriesDuringReadOnlyOutage() {
        try (Codec writer = registry.createCodec();
                Codec reader = registry.createCodec()) {
            byte[] framed = writer.encode(TOPIC, CHANGE);
            registry.failingMethods = "GET"::equals;
            var pendingDecode = CompletableFuture.supplyAsync(
                    () -> reader.decode(TOPIC, Change.class, framed), task -> new Thread(task).start());
            await().atMost(Duration.ofSeconds(60)).until(() -> registry.failedRequestCount.get() > 5);
            assertThat(pendingDecode).isNotDone();
            registry.failingMethods = _ -> false;
            assertThat(pendingDecode.join()).isEqualTo(CHANGE);
        }
    }

    @ParameterizedTest
    @CsvSource({"401, credentials", "403, credentials", "404, avro.java.string", "409, compatibility"})
    void refusalFailsWithRemedyAndRejectsNoRecord(int status, String remedy) {
        registry.failureStatus = status;
        registry.failingMethods = _ -> true;
        try (Codec codec = registry.createCodec()) {
            assertThatThrownBy(() -> codec.encode(TOPIC, CHANGE))
                    .isInstanceOf(ConfigException.class)
                    .hasMessageContainingAll("status " + status, remedy);
            assertThatThrownBy(() -> codec.decode(TOPIC, Change.class, new byte[] {0, 0, 0, 0, 1, 1}))
                    .isInstanceOf(ConfigException.class);
        }
    }

    @Test
    void statusIsFoundInErrorCodeOfMessage() {
        assertThat(RegistryRefusal.describe(new KafkaException(
                        "Error retrieving Avro schema", new Exception("Schema not found; error code: 40403"))))
                .get()
                .asString()
                .contains("status 404", "avro.java.string");
        assertThat(RegistryRefusal.describe(new Exception("Too many requests; error code: 42901")))
                .isEmpty();
        assertThat(RegistryRefusal.describe(new Exception("Leader not known; error code: 50004")))
                .isEmpty();
    }

    @Test
    void stopDuringOutageThrowsNoSerializationException() {
        try (Codec codec = registry.createCodec()) {
            registry.close();
            codec.stopWaiting();
            assertThatThrownBy(() -> codec.decode(TOPIC, Change.class, new byte[] {0, 0, 0, 0, 1, 1}))
                    .isExactlyInstanceOf(KafkaException.class);
            assertThatThrownBy(() -> codec.encode(TOPIC, CHANGE)).isExactlyInstanceOf(KafkaException.class);
        }
    }

    @Test
    void missingSerdeClassIsReportedByName() {
        assertThatThrownBy(() -> new Codec("com.example.Missing", Map.of()))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("com.example.Missing and its libraries must be on the class path");
    }
}
