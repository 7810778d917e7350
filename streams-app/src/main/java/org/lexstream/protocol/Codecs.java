package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.codec.Json;
import org.lexstream.io.BinaryCodec;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The codecs that several tables and messages share. */
final class Codecs {
    static final BinaryCodec<SingletonKey> SINGLETON = BinaryCodec.of(_ -> new byte[0], _ -> SingletonKey.KEY);

    static final BinaryCodec<Integer> PARTITION =
            BinaryCodec.ofFields((out, partition) -> out.writeLong(partition), in -> (int) in.readLong());

    /** {@code CLASS|lemma}, which sorts by the name of the class and then by lemma, and allows a prefix of the lemma. */
    static final BinaryCodec<Word> WORD =
            BinaryCodec.of(word -> formatWord(word).getBytes(UTF_8), bytes -> parseWord(new String(bytes, UTF_8)));

    static final BinaryCodec<ControlMessage> CONTROL_MESSAGE = createJsonCodec(ControlMessage.class);

    static final BinaryCodec<Boolean> SET_MEMBER = BinaryCodec.of(_ -> new byte[1], _ -> true);

    static final BinaryCodec<long[]> VARINT_ARRAY = BinaryCodec.ofFields(
            (out, values) -> {
                out.writeVarint(values.length);
                Arrays.stream(values).forEach(out::writeVarint);
            },
            in -> {
                long[] values = new long[in.readVarint()];
                Arrays.setAll(values, _ -> in.readVarlong());
                return values;
            });

    private Codecs() {}

    static String formatWord(Word word) {
        return word.pos() + "|" + word.lemma();
    }

    static Word parseWord(String text) {
        int separator = text.indexOf('|');
        return new Word(text.substring(separator + 1), WordClass.valueOf(text.substring(0, separator)));
    }

    /** JSON for small, rare values. Unknown fields are ignored, so that an older instance reads a newer one's. */
    static <T> BinaryCodec<T> createJsonCodec(Class<T> type) {
        return BinaryCodec.of(Json::encode, bytes -> {
            try {
                return Json.MAPPER
                        .readerFor(type)
                        .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                        .with(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
                        .readValue(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException("cannot decode a stored " + type.getSimpleName(), e);
            }
        });
    }

    /** Avro's single-object encoding. The schema is parsed at first use, since a command reads few tables. */
    static <T extends SpecificRecord> BinaryCodec<T> createAvroCodec(Class<T> type) {
        return BinaryCodec.of(
                value -> getSerde(type).encode(value), bytes -> getSerde(type).decode(bytes));
    }

    private static final ClassValue<AvroSerde<?>> SERDES = new ClassValue<>() {
        @Override
        protected AvroSerde<?> computeValue(Class<?> type) {
            return new AvroSerde<>(type.asSubclass(SpecificRecord.class));
        }
    };

    @SuppressWarnings("unchecked") // SERDES maps each class to a serde of that class.
    private static <T extends SpecificRecord> AvroSerde<T> getSerde(Class<T> type) {
        return (AvroSerde<T>) SERDES.get(type);
    }
}
