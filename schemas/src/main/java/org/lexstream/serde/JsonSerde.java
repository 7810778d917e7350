package org.lexstream.serde;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a record as conventional JSON: optional fields are plain values or absent, dates and times are ISO 8601, and
 * bytes are Base64. (Avro's own JSON encoding wraps each optional value in an object.) Unknown fields are ignored at
 * any depth. Thread-safe.
 */
public final class JsonSerde<T extends SpecificRecord> implements RecordSerde<T> {
    private static final ObjectMapper JSON = mapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** The encoded field names of each generated class, by position. */
    private static final ClassValue<SerializedString[]> FIELD_NAMES = new ClassValue<>() {
        @Override
        protected SerializedString[] computeValue(Class<?> recordType) {
            return AvroSerde.getDataModel(recordType).getSchema(recordType).getFields().stream()
                    .map(field -> new SerializedString(field.name()))
                    .toArray(SerializedString[]::new);
        }
    };

    private final Class<T> type;
    private final Schema schema;
    private final SpecificData model;

    /** Creates a serde for {@code type}, a generated class of {@code org.lexstream.avro}. */
    public JsonSerde(Class<T> type) {
        this.type = type;
        this.model = AvroSerde.getDataModel(type);
        this.schema = model.getSchema(type);
    }

    /** Returns a new mapper that serializes the public records in this format, also when nested in other objects. */
    public static ObjectMapper mapper() {
        SimpleModule recordModule = new SimpleModule().addSerializer(SpecificRecord.class, new JsonSerializer<>() {
            @Override
            public void serialize(SpecificRecord record, JsonGenerator out, SerializerProvider provider)
                    throws IOException {
                writeValue(record, out);
            }
        });
        return JsonMapper.builder()
                .addModule(recordModule)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build();
    }

    private static void writeValue(@Nullable Object value, JsonGenerator out) throws IOException {
        switch (value) {
            case null -> out.writeNull();
            case String text -> out.writeString(text);
            case Float number -> out.writeNumber(number.floatValue());
            case Number number -> out.writeNumber(number.longValue());
            case Boolean flag -> out.writeBoolean(flag);
            case Enum<?> symbol -> out.writeString(symbol.name());
            case SpecificRecordBase record -> {
                out.writeStartObject();
                SerializedString[] names = FIELD_NAMES.get(record.getClass());
                for (int position = 0; position < names.length; position++) {
                    out.writeFieldName(names[position]);
                    writeValue(record.get(position), out);
                }
                out.writeEndObject();
            }
            case List<?> items -> {
                out.writeStartArray();
                for (Object item : items) {
                    writeValue(item, out);
                }
                out.writeEndArray();
            }
            case ByteBuffer buffer -> {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.duplicate().get(bytes);
                out.writeBinary(bytes);
            }
            default -> out.writeString(value.toString());
        }
    }

    @Override
    public byte[] encode(T record) {
        try {
            return JSON.writeValueAsBytes(record);
        } catch (IOException e) {
            throw new SerializationException("cannot encode " + schema.getName() + " as JSON", e);
        }
    }

    @Override
    public T decode(byte[] bytes) {
        try {
            return decode(JSON.readTree(bytes));
        } catch (IOException e) {
            String cause =
                    e instanceof JacksonException syntaxError ? syntaxError.getOriginalMessage() : e.getMessage();
            throw new SerializationException("not JSON: " + cause, e);
        }
    }

    /** Converts a parsed JSON object. The message of a {@link SerializationException} gives the invalid field's path. */
    public T decode(JsonNode json) {
        return type.cast(readValue(json, schema, schema.getName()));
    }

    private Object readValue(JsonNode json, Schema valueSchema, String path) {
        if (valueSchema.getLogicalType() != null) {
            return readTime(json, valueSchema, path);
        }
        Object value = switch (valueSchema.getType()) {
            case UNION -> readValue(json, valueSchema.getTypes().get(1), path);
            case RECORD -> json.isObject() ? readRecord(json, valueSchema, path) : null;
            case ARRAY -> json.isArray() ? readArray(json, valueSchema, path) : null;
            case ENUM -> valueSchema.hasEnumSymbol(json.asText()) ? model.createEnum(json.asText(), valueSchema) : null;
            case STRING -> json.textValue();
            case BYTES -> readBytes(json);
            case INT -> json.isIntegralNumber() && json.canConvertToInt() ? json.intValue() : null;
            case LONG -> json.isIntegralNumber() && json.canConvertToLong() ? json.longValue() : null;
            case FLOAT -> json.isNumber() ? json.floatValue() : null;
            case BOOLEAN -> json.isBoolean() ? json.booleanValue() : null;
            default -> throw new IllegalArgumentException("unsupported Avro type at " + path + ": " + valueSchema);
        };
        if (value == null) {
            boolean isEnum = valueSchema.getType() == Schema.Type.ENUM;
            throw createMismatchException(
                    json,
                    path,
                    isEnum
                            ? "one of " + valueSchema.getEnumSymbols()
                            : "of type " + valueSchema.getType().getName());
        }
        return value;
    }

    private Object readRecord(JsonNode json, Schema valueSchema, String path) {
        IndexedRecord record = (IndexedRecord) model.newRecord(null, valueSchema);
        for (Schema.Field field : valueSchema.getFields()) {
            String fieldPath = path + '.' + field.name();
            if (json.hasNonNull(field.name())) {
                record.put(field.pos(), readValue(json.get(field.name()), field.schema(), fieldPath));
            } else if (!field.hasDefaultValue()) {
                throw new SerializationException(fieldPath + " is missing");
            } else if (!field.schema().isNullable()) {
                record.put(field.pos(), readValue(JSON.valueToTree(field.defaultVal()), field.schema(), fieldPath));
            }
        }
        return record;
    }

    private List<Object> readArray(JsonNode json, Schema valueSchema, String path) {
        List<Object> items = new ArrayList<>(json.size());
        for (JsonNode item : json) {
            items.add(readValue(item, valueSchema.getElementType(), path + '[' + items.size() + ']'));
        }
        return items;
    }

    private static @Nullable ByteBuffer readBytes(JsonNode json) {
        try {
            byte[] bytes = json.binaryValue();
            return bytes == null ? null : ByteBuffer.wrap(bytes);
        } catch (IOException _) {
            return null;
        }
    }

    private static Object readTime(JsonNode json, Schema valueSchema, String path) {
        boolean isDate = valueSchema.getType() == Schema.Type.INT;
        try {
            if (isDate) {
                return DateParser.parseDate(json.asText());
            }
            return json.isIntegralNumber()
                    ? Instant.ofEpochMilli(json.longValue())
                    : DateParser.parseInstant(json.asText());
        } catch (DateTimeException _) {
            throw createMismatchException(
                    json, path, isDate ? "a date such as 2020-03-31" : "a time such as 2020-03-31T08:00:00Z");
        }
    }

    private static SerializationException createMismatchException(JsonNode json, String path, String expected) {
        return new SerializationException("%s must be %s, not %.60s".formatted(path, expected, json));
    }
}
