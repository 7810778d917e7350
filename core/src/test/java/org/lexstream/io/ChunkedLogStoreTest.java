package org.lexstream.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChunkedLogStoreTest {
    private final InMemoryTable<LogChunkKey, byte[]> table = new InMemoryTable<>(LogChunkKey.CODEC);

    @Test
    void readReturnsWrittenBytesAcrossSizesAndRestarts() {
        Random random = new Random(1);
        ByteSink expected = new ByteSink();
        ChunkedLogStore logs = new ChunkedLogStore(table, 0, 1);
        for (int step = 0; step < 600; step++) {
            byte[] bytes = new byte[random.nextInt(60) == 0 ? 1_200_000 : random.nextInt(100)];
            random.nextBytes(bytes);
            if (random.nextInt(10) == 0) {
                logs = new ChunkedLogStore(table, 0, 1);
            }
            if (random.nextInt(80) == 0) {
                logs.replace(0, new ByteSink().writeBytes(bytes));
                expected.clear();
            } else {
                logs.append(0, new ByteSink().writeBytes(bytes));
            }
            expected.writeBytes(bytes);
            if (step % 7 == 0) {
                assertThat(Arrays.mismatch(logs.readAndCoalesce(0), expected.toArray()))
                        .isEqualTo(-1);
            }
            table.forEach((_, chunk) -> assertThat(chunk.length).isLessThan(InputLimits.MAX_RECORD_BYTES));
        }
    }
}
