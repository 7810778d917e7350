package org.lexstream.http;

import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.ResultJson;

/** Configures JSON Schema generation for Java records and Avro records, as {@link ResultJson} serializes them. */
final class JsonSchemaConfig {
    private JsonSchemaConfig() {}

    static SchemaGenerator createGenerator() {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(new JacksonModule(
                        JacksonOption.FLATTENED_ENUMS_FROM_JSONPROPERTY, JacksonOption.FLATTENED_ENUMS_FROM_JSONVALUE))
                .with(
                        Option.DEFINITIONS_FOR_ALL_OBJECTS,
                        Option.PLAIN_DEFINITION_KEYS,
                        Option.EXTRA_OPEN_API_FORMAT_VALUES,
                        Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES,
                        Option.NULLABLE_ALWAYS_AS_ANYOF)
                .without(Option.SCHEMA_VERSION_INDICATOR);
        config.forTypesInGeneral().withPropertySorter((_, _) -> 0);
        config.forFields()
                .withNullableCheck(JsonSchemaConfig::isNullable)
                .withRequiredCheck(field -> !isNullable(field))
                .withDescriptionResolver(
                        field -> findAvroField(field).map(Schema.Field::doc).orElse(null))
                .withTargetTypeOverridesResolver(JsonSchemaConfig::overrideBinaryType);
        return new SchemaGenerator(config.build());
    }

    private static boolean isNullable(FieldScope field) {
        if (field.isFakeContainerItemScope()) {
            return false;
        }
        return findAvroField(field)
                .map(avroField -> avroField.schema().isNullable())
                .orElseGet(() -> field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    /** Avro's {@code bytes} are serialized as a Base64 string. Returns null for any other type. */
    private static @Nullable List<com.fasterxml.classmate.ResolvedType> overrideBinaryType(FieldScope field) {
        return field.getType().getErasedType() == ByteBuffer.class
                ? List.of(field.getContext().resolve(String.class))
                : null;
    }

    private static Optional<Schema.Field> findAvroField(FieldScope field) {
        Class<?> declaringType = field.getDeclaringType().getErasedType();
        if (field.isFakeContainerItemScope() || !SpecificRecord.class.isAssignableFrom(declaringType)) {
            return Optional.empty();
        }
        return Optional.ofNullable(SpecificData.get().getSchema(declaringType).getField(field.getDeclaredName()));
    }
}
