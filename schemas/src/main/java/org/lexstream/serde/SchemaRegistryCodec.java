package org.lexstream.serde;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.lexstream.avro.Rejection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Encodes and decodes Avro with a user-supplied schema registry serde. Thread-safe if that serde is.
 *
 * <p>Exception types for an outage are vendor-specific, so outages are detected by a probe: a new serde instance with
 * an empty cache encodes and decodes a sample record. A value is invalid only if decoding fails both before and after
 * successful probes. A {@link RegistryRefusal} of an encoding or of a probe is not retried.
 */
final class SchemaRegistryCodec {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistryCodec.class);
    private static final long INITIAL_BACKOFF_MILLIS = 100;
    private static final long MAX_BACKOFF_MILLIS = 5_000;
    /**
     * The number of consecutive successful probes, each followed by a failed decode, after which a value is invalid.
     */
    private static final int MAX_DECODE_RETRIES = 2;

    private final String serdeClassName;
    private final Map<String, ?> config;
    private final Serde<Object> serde;
    private final CountDownLatch stopSignal = new CountDownLatch(1);

    SchemaRegistryCodec(String serdeClassName, Map<String, ?> config) {
        this.serdeClassName = serdeClassName;
        this.config = config;
        // The serde may instantiate the generated classes itself, which requires AvroSerde to have marked them as
        // trusted.
        var _ = AvroSerde.getDataModel(Rejection.class);
        serde = createSerde();
    }

    @SuppressWarnings("unchecked") // An Avro serde accepts any record.
    private Serde<Object> createSerde() {
        try {
            Serde<Object> instance = Class.forName(serdeClassName, false, SchemaRegistryCodec.class.getClassLoader())
                    .asSubclass(Serde.class)
                    .getConstructor()
                    .newInstance();
            instance.configure(new HashMap<>(config), false);
            return instance;
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            throw new ConfigException(
                    "the serde %s and its libraries must be on the class path: %s".formatted(serdeClassName, e));
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new ConfigException(
                    "cannot instantiate and configure %s as a Serde with the given serde.* settings: %s"
                            .formatted(serdeClassName, e));
        }
    }

    byte[] encode(String topic, Object record) {
        return retryWithBackoff(() -> serde.serializer().serialize(topic, record));
    }

    <T> T decode(String topic, Class<T> type, byte[] value) {
        int retryCount = 0;
        while (true) {
            Object datum;
            try {
                datum = serde.deserializer().deserialize(topic, value);
            } catch (RuntimeException e) {
                if (retryCount == MAX_DECODE_RETRIES) {
                    throw new SerializationException(
                            "the schema registry is available, but its serde cannot decode the value: "
                                    + describeRootCause(e),
                            e);
                }
                boolean wasAvailable = probeRegistry(topic);
                retryCount = wasAvailable ? retryCount + 1 : 0;
                continue;
            }
            return convertToSpecificRecord(datum, type);
        }
    }

    /**
     * Blocks until a probe succeeds, and returns whether the first attempt did. Uses the subject of the rejected topic.
     */
    private boolean probeRegistry(String topic) {
        String probeTopic = topic.replaceFirst(
                "(articles|sentences|definitions|curation|feeds|neighbors|vectors|aliases|senses|changes)$",
                "rejected");
        Rejection sample = new Rejection(topic, 0, 0L, "", ByteBuffer.allocate(0));
        AtomicInteger attemptCount = new AtomicInteger();
        retryWithBackoff(() -> {
            attemptCount.incrementAndGet();
            try (Serde<Object> writer = createSerde();
                    Serde<Object> reader = createSerde()) {
                return reader.deserializer()
                        .deserialize(probeTopic, writer.serializer().serialize(probeTopic, sample));
            }
        });
        return attemptCount.get() == 1;
    }

    /** Resolves {@code datum}, a generic or specific record of the writer schema, to {@code type}. */
    private static <T> T convertToSpecificRecord(Object datum, Class<T> type) {
        if (type.isInstance(datum)) {
            return type.cast(datum);
        }
        if (!(datum instanceof IndexedRecord record)) {
            throw new SerializationException("not an Avro " + type.getSimpleName() + " record");
        }
        Schema writerSchema = record.getSchema();
        SpecificData model = AvroSerde.getDataModel(type);
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new SpecificDatumWriter<>(writerSchema, model)
                    .write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
            return new SpecificDatumReader<T>(writerSchema, model.getSchema(type), model)
                    .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
        } catch (IOException | AvroRuntimeException e) {
            throw new SerializationException("not an Avro " + type.getSimpleName() + " record: " + e.getMessage(), e);
        }
    }

    private <T> T retryWithBackoff(Supplier<T> call) {
        for (long backoffMillis = INITIAL_BACKOFF_MILLIS;
                ;
                backoffMillis = Math.min(2 * backoffMillis, MAX_BACKOFF_MILLIS)) {
            try {
                return call.get();
            } catch (RuntimeException e) {
                Optional<String> refusal = RegistryRefusal.describe(e);
                if (refusal.isPresent()) {
                    throw new ConfigException(refusal.get());
                }
                LOG.warn("schema registry call failed; retrying in {} ms: {}", backoffMillis, describeRootCause(e));
                try {
                    if (stopSignal.await(backoffMillis, TimeUnit.MILLISECONDS)) {
                        throw new KafkaException("stopped while waiting for the schema registry", e);
                    }
                } catch (InterruptedException interrupted) {
                    throw new InterruptException(interrupted);
                }
            }
        }
    }

    private static String describeRootCause(Throwable failure) {
        return failure.getCause() == null ? failure.toString() : describeRootCause(failure.getCause());
    }

    void cancelRetries() {
        stopSignal.countDown();
    }

    void close() {
        cancelRetries();
        serde.close();
    }
}
