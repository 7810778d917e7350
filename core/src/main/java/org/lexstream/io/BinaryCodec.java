package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** Converts the keys or the values of a table to bytes and back. Implementations are thread-safe. */
public interface BinaryCodec<T> {
    /** The bytes themselves, without a copy. */
    BinaryCodec<byte[]> BYTES = of(bytes -> bytes, bytes -> bytes);

    /** UTF-8 with no length, so that the encoding of a prefix is a prefix of the encoding. */
    BinaryCodec<String> STRING = of(text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));

    /** Eight big-endian bytes, which sort in unsigned order. */
    BinaryCodec<Long> FIXED_LONG = ofFields(ByteSink::writeLong, ByteSource::readLong);

    /** A varint. It is compact, but does not sort. */
    BinaryCodec<Long> VARINT = ofFields(ByteSink::writeVarint, ByteSource::readVarlong);

    byte[] encode(T value);

    T decode(byte[] bytes);

    static <T> BinaryCodec<T> of(Function<T, byte[]> encoder, Function<byte[], T> decoder) {
        return new BinaryCodec<>() {
            @Override
            public byte[] encode(T value) {
                return encoder.apply(value);
            }

            @Override
            public T decode(byte[] bytes) {
                return decoder.apply(bytes);
            }
        };
    }

    /** A codec that writes a value field by field. */
    static <T> BinaryCodec<T> ofFields(BiConsumer<ByteSink, T> writer, Function<ByteSource, T> reader) {
        return of(
                value -> {
                    ByteSink out = new ByteSink();
                    writer.accept(out, value);
                    return out.toArray();
                },
                bytes -> reader.apply(new ByteSource(bytes)));
    }
}
