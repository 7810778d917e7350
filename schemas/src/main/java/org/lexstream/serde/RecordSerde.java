package org.lexstream.serde;

import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** A topic-independent encoding of a public record type. Null (a tombstone) maps to null in both directions. */
public interface RecordSerde<T extends SpecificRecord> extends Serde<T> {
    byte[] encode(T record);

    /** Decodes {@code bytes}, or throws {@code SerializationException} if they are not a valid record of this type. */
    T decode(byte[] bytes);

    @Override
    default Serializer<T> serializer() {
        return (topic, record) -> record == null ? null : encode(record);
    }

    @Override
    default Deserializer<T> deserializer() {
        return (topic, bytes) -> bytes == null ? null : decode(bytes);
    }
}
