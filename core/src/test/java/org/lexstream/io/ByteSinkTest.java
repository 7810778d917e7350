package org.lexstream.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteSinkTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 127, 128, 16_383, 16_384, 2_097_151, 2_097_152, Integer.MAX_VALUE})
    void indexIsEncodedAsAVarint(int value) {
        byte[] bytes = new ByteSink()
                .writeIndex(value)
                .writeByte(0xFF)
                .writeIndex(value)
                .toArray();

        assertThat(bytes)
                .isEqualTo(new ByteSink()
                        .writeVarint(value)
                        .writeByte(0xFF)
                        .writeVarint(value)
                        .toArray());
        ByteSource in = new ByteSource(bytes);
        assertThat(List.of(in.readIndex(), in.readByte(), in.readIndex(), in.remaining()))
                .containsExactly(value, 0xFF, value, 0);
    }
}
