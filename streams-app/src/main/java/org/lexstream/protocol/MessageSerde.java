package org.lexstream.protocol;

import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link ControlMessage} as a header with no value, and the topic's one type of data as the value. It reads
 * null for a control message that does not belong to the topic's type, such as one of another release.
 */
final class MessageSerde<M, D extends M> implements Serde<M>, Serializer<M>, Deserializer<M> {
    private final Class<M> messageType;
    private final Function<M, byte @Nullable []> dataEncoder;
    private final Function<byte @Nullable [], @Nullable D> dataDecoder;

    MessageSerde(
            Class<M> messageType,
            Class<D> dataType,
            Function<D, byte @Nullable []> dataEncoder,
            Function<byte @Nullable [], @Nullable D> dataDecoder) {
        this.messageType = messageType;
        this.dataEncoder = message -> dataEncoder.apply(dataType.cast(message));
        this.dataDecoder = dataDecoder;
    }

    @Override
    public byte @Nullable [] serialize(String topic, Headers headers, M message) {
        if (message instanceof ControlMessage control) {
            // A broadcast serializes once for each partition, with the same headers.
            headers.remove(ControlMessage.HEADER).add(ControlMessage.HEADER, Codecs.CONTROL_MESSAGE.encode(control));
            return null;
        }
        return dataEncoder.apply(message);
    }

    @Override
    public @Nullable M deserialize(String topic, Headers headers, byte @Nullable [] value) {
        ControlMessage control = value == null ? ControlMessage.of(headers) : null;
        if (control == null) {
            return dataDecoder.apply(value);
        }
        return messageType.isInstance(control) ? messageType.cast(control) : null;
    }

    @Override
    public byte[] serialize(String topic, M message) {
        throw new UnsupportedOperationException("a message on " + topic + " needs headers");
    }

    @Override
    public M deserialize(String topic, byte[] value) {
        throw new UnsupportedOperationException("a message on " + topic + " needs headers");
    }

    @Override
    public Serializer<M> serializer() {
        return this;
    }

    @Override
    public Deserializer<M> deserializer() {
        return this;
    }

    @Override
    public void configure(Map<String, ?> configs, boolean isKey) {}

    @Override
    public void close() {}
}
