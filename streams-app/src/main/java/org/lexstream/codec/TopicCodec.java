package org.lexstream.codec;

import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Codec;

/** Encodes the records of the public topics in one encoding, and decodes them from any. Thread-safe. */
public record TopicCodec(Codec codec) {
    /** Creates a codec that writes single-object Avro, which every lexicon accepts as input. */
    public TopicCodec() {
        this(new Codec(Codec.AVRO, Map.of()));
    }

    /** Creates a codec that writes the lexicon's configured {@code encoding}. */
    public TopicCodec(Settings settings) {
        this(new Codec(settings.get(Settings.ENCODING), settings.getSerdeSettings()));
    }

    /** Encodes {@code record} for the output topic {@code topic}. */
    public byte[] encode(String topic, SpecificRecord record) {
        return codec.encode(topic, record);
    }

    /** Encodes {@code record}, reusing its single-object encoding {@code plainAvro} if that is the configured one. */
    public byte[] encode(String topic, SpecificRecord record, byte[] plainAvro) {
        return codec.writesPlainAvro() ? plainAvro : encode(topic, record);
    }

    /** Decodes {@code value}, or throws {@link BadInputException} if it is not a valid record of {@code type}. */
    public <T extends SpecificRecord> T decode(String topic, Class<T> type, byte[] value) {
        try {
            return codec.decode(topic, type, value);
        } catch (SerializationException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Returns the single-object Avro serde, which state stores use regardless of the topic encoding. */
    public <T extends SpecificRecord> AvroSerde<T> getAvroSerde(Class<T> type) {
        return codec.avro(type);
    }
}
