package org.lexstream.protocol;

import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.Messages.Input;

/** Extends the serde of an input topic by {@link Messages.Backup}, which has both a control header and a value. */
final class InputSerde {
    private static final MessageSerde<Input, Messages.Payload> DELEGATE =
            new MessageSerde<>(Input.class, Messages.Payload.class, Messages.Payload::value, Messages.Payload::new);

    private InputSerde() {}

    static Serde<Input> create() {
        return Serdes.serdeFrom(new InputSerializer(), new InputDeserializer());
    }

    private static final class InputSerializer implements Serializer<Input> {
        @Override
        public byte @Nullable [] serialize(String topic, Headers headers, Input message) {
            if (message instanceof Messages.Backup(byte[] value)) {
                headers.add(ControlMessage.HEADER, Codecs.CONTROL_MESSAGE.encode(new ControlMessage.BackupMarker()));
                return value;
            }
            return DELEGATE.serialize(topic, headers, message);
        }

        @Override
        public byte[] serialize(String topic, Input message) {
            return DELEGATE.serialize(topic, message);
        }
    }

    private static final class InputDeserializer implements Deserializer<Input> {
        @Override
        public @Nullable Input deserialize(String topic, Headers headers, byte @Nullable [] value) {
            return ControlMessage.of(headers) instanceof ControlMessage.BackupMarker
                    ? new Messages.Backup(value)
                    : DELEGATE.deserialize(topic, headers, value);
        }

        @Override
        public Input deserialize(String topic, byte[] value) {
            return DELEGATE.deserialize(topic, value);
        }
    }
}
