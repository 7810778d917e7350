package org.lexstream.serde;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Change;
import org.lexstream.avro.Entry;
import org.lexstream.avro.WordVector;

/**
 * Enforces the schema evolution rule of {@link AvroSerde} against every released schema. At a release, run it with
 * {@code -Dregenerate} to append the new schemas to the resource of {@link ReleasedSchemas}.
 */
class ReleasedSchemasTest {
    private static final Path RELEASED_SCHEMAS =
            Path.of("src/main/resources/org/lexstream/serde/released-schemas.jsonl");

    @BeforeAll
    static void appendCurrentSchemasIfRequested() throws Exception {
        if (!Boolean.getBoolean("regenerate")) {
            return;
        }
        List<Long> fingerprints = readReleasedSchemas()
                .map(SchemaNormalization::parsingFingerprint64)
                .toList();
        try (Stream<Path> files = Files.list(Path.of("src/main/avro"))) {
            for (Path file : files.sorted().toList()) {
                String className =
                        "org.lexstream.avro." + file.getFileName().toString().replace(".avsc", "");
                if (Class.forName(className).isEnum()) {
                    continue;
                }
                Schema schema = createSerde(className).schema();
                if (!fingerprints.contains(SchemaNormalization.parsingFingerprint64(schema))) {
                    JsonNode json = new ObjectMapper().readTree(schema.toString());
                    json.findParents("doc").forEach(node -> ((ObjectNode) node).remove("doc"));
                    Files.writeString(RELEASED_SCHEMAS, json + "\n", StandardOpenOption.APPEND);
                }
            }
        }
    }

    static Stream<Schema> readReleasedSchemas() throws IOException {
        return Files.readAllLines(RELEASED_SCHEMAS).stream().map(line -> new Schema.Parser().parse(line));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("readReleasedSchemas")
    void currentSchemaOnlyAppendsOptionalTopLevelFields(Schema released) throws Exception {
        List<Schema.Field> fields = createSerde(released.getFullName()).schema().getFields();
        int releasedFieldCount = released.getFields().size();

        assertThat(describeFields(fields))
                .as("released fields of %s, including nested records and enum symbols", released.getName())
                .startsWith(describeFields(released.getFields()));
        assertThat(fields.subList(releasedFieldCount, fields.size()))
                .as("new fields of %s must have type [\"null\", T] and default null", released.getName())
                .allMatch(ReleasedSchemasTest::isOptional);
    }

    /** The serde of release 0.1.0 accepts one fingerprint only, so even an appended field would break its subscribers. */
    @ParameterizedTest
    @ValueSource(classes = {Entry.class, WordVector.class, Change.class})
    void outputRecordsKeepFingerprintOfFirstRelease(Class<?> type) throws Exception {
        Schema firstRelease = readReleasedSchemas()
                .filter(schema -> schema.getFullName().equals(type.getName()))
                .findFirst()
                .orElseThrow();

        assertThat(SchemaNormalization.toParsingForm(createSerde(type.getName()).schema()))
                .isEqualTo(SchemaNormalization.toParsingForm(firstRelease));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("readReleasedSchemas")
    void serdeDecodesRecordsOfReleasedSchema(Schema released) throws Exception {
        Object record = new RandomData(released, 1, 1L).iterator().next();
        byte[] bytes = new BinaryMessageEncoder<>(GenericData.get(), released)
                .encode(record)
                .array();

        assertThat(createSerde(released.getFullName()).decode(bytes).getSchema().getFullName())
                .isEqualTo(released.getFullName());
    }

    private static String[] describeFields(List<Schema.Field> fields) {
        return fields.stream()
                .map(field -> field.name() + ": " + SchemaNormalization.toParsingForm(field.schema()))
                .toArray(String[]::new);
    }

    private static boolean isOptional(Schema.Field field) {
        return field.schema().isUnion()
                && field.schema().getTypes().size() == 2
                && field.schema().getTypes().getFirst().getType() == Schema.Type.NULL
                && JsonProperties.NULL_VALUE.equals(field.defaultVal());
    }

    private static AvroSerde<?> createSerde(String className) throws ClassNotFoundException {
        return new AvroSerde<>(Class.forName(className).asSubclass(SpecificRecord.class));
    }
}
