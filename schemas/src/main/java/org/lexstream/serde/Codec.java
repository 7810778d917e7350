package org.lexstream.serde;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Encodes records in one configured encoding, and decodes any encoding, detected from the first byte. Thread-safe. */
public final class Codec implements AutoCloseable {
    public static final String AVRO = "avro";
    public static final String JSON = "json";
    private static final int AVRO_MARKER = 0xC3;
    private static final int REGISTRY_MARKER = 0;

    private final Map<Class<?>, AvroSerde<?>> avroSerdes = new ConcurrentHashMap<>();
    private final Map<Class<?>, JsonSerde<?>> jsonSerdes = new ConcurrentHashMap<>();
    private final String encoding;
    private final @Nullable SchemaRegistryCodec registryCodec;

    /**
     * Creates a codec for the public topics of a lexicon.
     *
     * @param encoding {@link #AVRO}, {@link #JSON}, or the class name of a schema registry's Avro {@code Serde}
     * @param serdeConfig the configuration of that serde; unused for the other encodings
     */
    public Codec(String encoding, Map<String, ?> serdeConfig) {
        this.encoding = encoding;
        registryCodec =
                encoding.equals(AVRO) || encoding.equals(JSON) ? null : new SchemaRegistryCodec(encoding, serdeConfig);
    }

    /** Returns whether {@code value} starts like Avro, JSON or a registry-framed record, as opposed to plain text. */
    public static boolean isRecord(byte[] value) {
        int firstByte = findFirstNonWhitespaceByte(value);
        return firstByte == AVRO_MARKER || firstByte == '{' || firstByte == '[' || firstByte == REGISTRY_MARKER;
    }

    private static int findFirstNonWhitespaceByte(byte[] value) {
        for (byte currentByte : value) {
            if (!Character.isWhitespace(currentByte)) {
                return currentByte & 0xFF;
            }
        }
        return -1;
    }

    public boolean writesPlainAvro() {
        return encoding.equals(AVRO);
    }

    /** Encodes {@code record} for {@code topic}. Blocks while the schema registry is unavailable, and throws {@code ConfigException} if it refuses. */
    @SuppressWarnings("unchecked") // getClass() returns the class of T.
    public <T extends SpecificRecord> byte[] encode(String topic, T record) {
        Class<T> type = (Class<T>) record.getClass();
        if (registryCodec != null) {
            return registryCodec.encode(topic, record);
        }
        return writesPlainAvro()
                ? avro(type).encode(record)
                : getJsonSerde(type).encode(record);
    }

    /**
     * Decodes {@code value}. Blocks while the schema registry is unavailable.
     *
     * @throws SerializationException if {@code value} is invalid; never because of a registry outage
     */
    public <T extends SpecificRecord> T decode(String topic, Class<T> type, byte[] value) {
        return switch (findFirstNonWhitespaceByte(value)) {
            case AVRO_MARKER -> avro(type).decode(value);
            case REGISTRY_MARKER -> {
                if (registryCodec == null) {
                    throw new SerializationException(
                            "the value starts with a zero byte (schema registry framing), but no registry serde is configured");
                }
                yield registryCodec.decode(topic, type, value);
            }
            default -> getJsonSerde(type).decode(value);
        };
    }

    /** Returns the single-object Avro serde for {@code type}, regardless of the configured encoding. */
    @SuppressWarnings("unchecked") // The map key is the serde's class.
    public <T extends SpecificRecord> AvroSerde<T> avro(Class<T> type) {
        return (AvroSerde<T>) avroSerdes.computeIfAbsent(type, _ -> new AvroSerde<>(type));
    }

    @SuppressWarnings("unchecked") // The map key is the serde's class.
    private <T extends SpecificRecord> JsonSerde<T> getJsonSerde(Class<T> type) {
        return (JsonSerde<T>) jsonSerdes.computeIfAbsent(type, _ -> new JsonSerde<>(type));
    }

    /** Cancels current and future retries of schema registry calls, which then throw {@code KafkaException}. */
    public void stopWaiting() {
        if (registryCodec != null) {
            registryCodec.cancelRetries();
        }
    }

    @Override
    public void close() {
        if (registryCodec != null) {
            registryCodec.close();
        }
    }
}
