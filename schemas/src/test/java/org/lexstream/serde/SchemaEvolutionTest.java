package org.lexstream.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.RandomData;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Article;
import org.lexstream.avro.Change;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.avro.Entry;
import org.lexstream.avro.FeedHealth;
import org.lexstream.avro.Rejection;
import org.lexstream.avro.WordVector;

/** Decodes records whose writer schema is older or newer than the current one. */
class SchemaEvolutionTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TOP_LEVEL_FIELDS = "/fields";
    private static final String NEIGHBOR_FIELDS = "/fields/5/type/items/fields";
    private static final String TOPIC = "lexstream.neighbors";

    private final AvroSerde<Entry> entrySerde = new AvroSerde<>(Entry.class);

    @ParameterizedTest
    @ValueSource(
            classes = {
                Article.class,
                Change.class,
                Decision.class,
                Definition.class,
                Document.class,
                Entry.class,
                FeedHealth.class,
                Rejection.class,
                WordVector.class
            })
    void appendedOptionalFieldsAreSkipped(Class<? extends SpecificRecord> type) throws IOException {
        AvroSerde<?> serde = new AvroSerde<>(type);
        Schema newerSchema = appendOptionalFields(serde.schema(), TOP_LEVEL_FIELDS, "\"string\"", "\"long\"");

        for (Object record : new RandomData(newerSchema, 30, 1L)) {
            Object expected = serde.decode(encode(project(record, serde.schema())));
            assertThat(serde.decode(encode(record))).isEqualTo(expected);
        }
    }

    @Test
    void nestedFieldWithUnknownFingerprintIsRejected() throws IOException {
        Schema newerSchema = appendOptionalFields(entrySerde.schema(), NEIGHBOR_FIELDS, "\"string\"");

        for (Object record : new RandomData(newerSchema, 300, 1L)) {
            byte[] bytes = encode(record);
            assertThatThrownBy(() -> entrySerde.decode(bytes))
                    .isInstanceOf(SerializationException.class)
                    .hasMessageContaining("unknown schema fingerprint");
        }
    }

    @Test
    void unknownFingerprintWithoutAppendedFieldIsRejected() throws IOException {
        byte[] bytes = encode(createRandomRecord(entrySerde.schema()));
        bytes[2] ^= 1;

        assertThatThrownBy(() -> entrySerde.decode(bytes)).hasMessageContaining("unknown schema fingerprint");
    }

    @Test
    void truncatedHeaderIsRejected() throws IOException {
        byte[] bytes = Arrays.copyOf(encode(createRandomRecord(entrySerde.schema())), 9);

        assertThatThrownBy(() -> entrySerde.decode(bytes)).hasMessageContaining("header");
    }

    @Test
    void recordOfAnotherTypeIsRejectedByName() {
        byte[] bytes = new AvroSerde<>(Article.class).encode(new Article("text", null, null, null, null, null, false));

        assertThatThrownBy(() -> entrySerde.decode(bytes))
                .hasMessage(
                        "not an Avro Entry record: the fingerprint identifies the schema org.lexstream.avro.Article");
    }

    @Test
    void olderWriterSchemaIsResolvedByFingerprint() throws IOException {
        Schema olderSchema = new Schema.Parser().parse("""
                {"type": "record", "name": "org.lexstream.avro.Article", "fields": [{"name": "text", "type": "string"}]}""");
        GenericRecord record = new GenericRecordBuilder(olderSchema)
                .set("text", "Prices rose.")
                .build();
        AvroSerde<Article> serde = new AvroSerde<>(Article.class, _ -> olderSchema);

        assertThat(serde.decode(encode(record)))
                .isEqualTo(new Article("Prices rose.", null, null, null, null, null, false));
    }

    @Test
    void unknownJsonFieldsAreIgnoredAtAnyDepth() throws IOException {
        Entry expected = entrySerde.decode(encode(createRandomRecord(entrySerde.schema())));
        JsonSerde<Entry> jsonSerde = new JsonSerde<>(Entry.class);
        String json = new String(jsonSerde.encode(expected), UTF_8).replace("{", "{\"added\": [1],");

        assertThat(expected.getNeighbors()).isNotEmpty();
        assertThat(jsonSerde.decode(json.getBytes(UTF_8))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {TOP_LEVEL_FIELDS, NEIGHBOR_FIELDS})
    void registrySchemaWithNewFieldIsResolvedAtAnyDepth(String fieldsPointer) throws IOException {
        Object record = createRandomRecord(appendOptionalFields(entrySerde.schema(), fieldsPointer, "\"string\""));
        Entry expected = entrySerde.decode(encode(project(record, entrySerde.schema())));

        try (MockSchemaRegistry registry = new MockSchemaRegistry();
                var producerSerde = new io.apicurio.registry.serde.avro.AvroSerde<Object>();
                Codec codec = registry.createCodec()) {
            producerSerde.configure(registry.getSerdeConfig(), false);
            byte[] value = producerSerde.serializer().serialize(TOPIC, record);

            assertThat(codec.decode(TOPIC, Entry.class, value)).isEqualTo(expected);
        }
    }

    private static Schema appendOptionalFields(Schema schema, String fieldsPointer, String... types)
            throws IOException {
        JsonNode json = JSON.readTree(schema.toString());
        ArrayNode fields = (ArrayNode) json.at(fieldsPointer);
        for (String type : types) {
            fields.add(JSON.readTree("""
                    {"name": "added%d", "type": ["null", %s], "default": null}""".formatted(fields.size(), type)));
        }
        return new Schema.Parser().parse(json.toString());
    }

    /** Returns a deep copy of {@code value} with only the fields that {@code schema} declares. */
    private static Object project(Object value, Schema schema) {
        return switch (value) {
            case IndexedRecord record -> {
                GenericRecord projection = new GenericData.Record(schema);
                for (Schema.Field field : schema.getFields()) {
                    projection.put(field.pos(), project(record.get(field.pos()), field.schema()));
                }
                yield projection;
            }
            case List<?> items ->
                items.stream()
                        .map(item -> project(item, schema.getElementType()))
                        .toList();
            case null, default -> value;
        };
    }

    private static Object createRandomRecord(Schema schema) {
        return new RandomData(schema, 1, 1L).iterator().next();
    }

    private static byte[] encode(Object record) throws IOException {
        return new BinaryMessageEncoder<>(GenericData.get(), ((IndexedRecord) record).getSchema())
                .encode(record)
                .array();
    }
}
