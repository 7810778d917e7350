package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.io.BinaryCodec;

class CompressingCodecTest {
    private final BinaryCodec<byte[]> codec = new CompressingCodec<>(BinaryCodec.BYTES);

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 900_000})
    void incompressibleValueBarelyGrows(int length) {
        byte[] value = new byte[length];
        new Random(1).nextBytes(value);

        assertThat(codec.encode(value)).hasSizeLessThan(length + 100);
        assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
    }

    @Test
    void repetitiveValueShrinks() {
        byte[] value = "tariff ".repeat(1_000).getBytes(UTF_8);

        assertThat(codec.encode(value)).hasSizeLessThan(100);
        assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
    }

    @Test
    void smallValueThatIsAFrameIsPreserved() {
        byte[] frame = codec.encode(new byte[10_000]);

        assertThat(codec.decode(codec.encode(frame))).isEqualTo(frame);
    }
}
