package org.lexstream.serde;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * Avro's single-object encoding: the marker {@code C3 01}, the 8-byte fingerprint of the writer schema, then the
 * record. Requires no schema registry. Thread-safe.
 *
 * <p>A record of any released schema is resolved by its fingerprint. An unknown fingerprint is assumed to be that of a
 * later release, which may only <em>append top-level fields of type {@code ["null", T]}</em>: the binary encoding has
 * no field tags, so nothing else can be skipped without the writer schema. Such a record is accepted if it is the exact
 * encoding of the current fields followed by at least one optional field. This check is structural and cannot detect
 * every other change, such as reordered fields of equal type; producers with their own schemas need JSON or a registry.
 */
public final class AvroSerde<T extends SpecificRecord> implements RecordSerde<T> {
    static {
        // Avro instantiates generated classes only if they are trusted.
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(),
                type -> type.getPackageName().equals("org.lexstream.avro")));
    }

    private static final byte[] MARKER = {(byte) 0xC3, 1};
    private static final int HEADER_LENGTH = MARKER.length + Long.BYTES;

    // The zigzag-encoded branch indexes of the union ["null", T].
    private static final byte NULL_BRANCH = 0;
    private static final byte VALUE_BRANCH = 2;

    private final SpecificData model;
    private final Schema schema;
    private final long currentFingerprint;
    private final BinaryMessageEncoder<T> encoder;
    private final SpecificDatumReader<T> currentReader;
    private final LongFunction<@Nullable Schema> writerSchemas;
    private final Map<Long, SpecificDatumReader<T>> resolvingReaders = new ConcurrentHashMap<>();

    /** Creates a serde for {@code type}, a generated class of {@code org.lexstream.avro}. */
    public AvroSerde(Class<T> type) {
        this(type, ReleasedSchemas::findSchema);
    }

    AvroSerde(Class<T> type, LongFunction<@Nullable Schema> writerSchemas) {
        this.writerSchemas = writerSchemas;
        model = getDataModel(type);
        schema = model.getSchema(type);
        currentFingerprint = SchemaNormalization.parsingFingerprint64(schema);
        encoder = new BinaryMessageEncoder<>(model, schema);
        currentReader = new SpecificDatumReader<>(schema, schema, model);
    }

    /** Returns the data model of a generated class. Calling it also runs the static initializer above. */
    static SpecificData getDataModel(Class<?> type) {
        return SpecificData.getForClass(type);
    }

    /** Returns the schema with which records are written. */
    public Schema schema() {
        return schema;
    }

    @Override
    public byte[] encode(T record) {
        try {
            ByteBuffer buffer = encoder.encode(record);
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            return bytes;
        } catch (IOException e) {
            throw new SerializationException("cannot encode " + schema.getName() + " as Avro", e);
        }
    }

    @Override
    public T decode(byte[] bytes) {
        long fingerprint = readFingerprint(bytes);
        SpecificDatumReader<T> reader = findReader(fingerprint);
        if (reader == null) {
            return decodeWithAppendedFields(bytes, fingerprint);
        }
        try {
            return readBody(reader, bytes);
        } catch (IOException | RuntimeException e) {
            throw createDecodeException("the value is truncated or corrupt (" + e + ")", e);
        }
    }

    private long readFingerprint(byte[] bytes) {
        if (bytes.length < HEADER_LENGTH || !Arrays.equals(bytes, 0, MARKER.length, MARKER, 0, MARKER.length)) {
            throw createDecodeException("expected a header of C3 01 and an 8-byte schema fingerprint", null);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong(MARKER.length);
    }

    /** Returns the reader for the writer schema with {@code fingerprint}, or null if that schema is unknown. */
    private @Nullable SpecificDatumReader<T> findReader(long fingerprint) {
        if (fingerprint == currentFingerprint) {
            return currentReader;
        }
        Schema writerSchema = writerSchemas.apply(fingerprint);
        if (writerSchema == null) {
            return null;
        }
        if (!writerSchema.getFullName().equals(schema.getFullName())) {
            throw createDecodeException("the fingerprint identifies the schema " + writerSchema.getFullName(), null);
        }
        return resolvingReaders.computeIfAbsent(
                fingerprint, _ -> new SpecificDatumReader<>(writerSchema, schema, model));
    }

    /** Decodes from the array: on a stream, as in BinaryMessageDecoder, Avro allocates whatever a corrupt length specifies. */
    private T readBody(SpecificDatumReader<T> reader, byte[] bytes) throws IOException {
        return reader.read(
                null, DecoderFactory.get().binaryDecoder(bytes, HEADER_LENGTH, bytes.length - HEADER_LENGTH, null));
    }

    private T decodeWithAppendedFields(byte[] bytes, long fingerprint) {
        T record;
        try {
            record = readBody(currentReader, bytes);
        } catch (IOException | RuntimeException e) {
            throw createUnknownSchemaException(fingerprint, e);
        }
        // Avro's decoder tolerates invalid booleans and malformed UTF-8, both typical of a misaligned read.
        // Re-encoding detects them, and gives the offset at which the known fields end.
        byte[] knownFields = encode(record);
        int end = knownFields.length;
        if (end >= bytes.length
                || !Arrays.equals(bytes, HEADER_LENGTH, end, knownFields, HEADER_LENGTH, end)
                || !isOptionalFieldSequence(bytes, end)) {
            throw createUnknownSchemaException(fingerprint, null);
        }
        return record;
    }

    /** Checks the union indexes from {@code offset} up to the first non-null value, whose length is unknown. */
    private static boolean isOptionalFieldSequence(byte[] bytes, int offset) {
        for (int i = offset; i < bytes.length; i++) {
            if (bytes[i] != NULL_BRANCH) {
                return bytes[i] == VALUE_BRANCH && i + 1 < bytes.length;
            }
        }
        return true;
    }

    private SerializationException createUnknownSchemaException(long fingerprint, @Nullable Exception cause) {
        return createDecodeException(
                "unknown schema fingerprint %016x; the writer schema may differ from this release's only by optional fields appended to the top-level record"
                        .formatted(fingerprint),
                cause);
    }

    private SerializationException createDecodeException(String reason, @Nullable Exception cause) {
        return new SerializationException("not an Avro " + schema.getName() + " record: " + reason, cause);
    }
}
