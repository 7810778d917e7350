package org.lexstream.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteScannerTest {
    private static final byte[] ALPHABET = {'\t', '\t', 'a', 'b', 0, 8, 10, 127, (byte) 0x89};

    @Test
    void resultsEqualThoseOfBytewiseScan() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            byte[] data = new byte[1 + random.nextInt(80)];
            int alphabetStart = random.nextInt(3);
            int alphabetEnd = ALPHABET.length - random.nextInt(2);
            for (int i = 0; i < data.length; i++) {
                data[i] = ALPHABET[random.nextInt(alphabetStart, alphabetEnd)];
            }
            int start = random.nextInt(data.length);
            int end = Math.min(start + Long.SIZE, start + random.nextInt(data.length - start + 1));
            long expectedMask = 0;
            boolean isAscii = true;
            for (int i = start; i < end; i++) {
                expectedMask |= data[i] == '\t' ? 1L << (i - start) : 0;
                isAscii &= data[i] >= 0;
            }

            assertThat(ByteScanner.findAll(data, start, end - start, '\t')).isEqualTo(expectedMask);
            assertThat(ByteScanner.findByte(data, start, end, '\t'))
                    .isEqualTo(Math.min(end, start + Long.numberOfTrailingZeros(expectedMask)));
            assertThat(ByteScanner.isAscii(data, start, end)).isEqualTo(isAscii);
        }
    }
}
