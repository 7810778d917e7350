package org.lexstream.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Corrupts encoded records at random. */
public final class ByteMutator {
    private static final List<byte[]> INJECTED_FRAGMENTS = Stream.concat(
                    // Avro varints: a large value, values near the int and long limits, negative values and an
                    // unterminated one.
                    Stream.of(
                                    "80808040",
                                    "e0ffffff0f",
                                    "ffffff7f02",
                                    "feffffffffffffffff01",
                                    "ffffffffffffffffff01",
                                    "ffffffffffffffffffffff",
                                    "00",
                                    "01")
                            .map(HexFormat.of()::parseHex),
                    Stream.of(
                                    "\t",
                                    "\n",
                                    "\n\n",
                                    "\r",
                                    "_",
                                    "#",
                                    "-",
                                    "1-2",
                                    "99999999999",
                                    "1e999",
                                    "null",
                                    "[]",
                                    "{}",
                                    "\"\"",
                                    "\\ud800",
                                    "+999999",
                                    " ",
                                    "\uFEFF")
                            .map(text -> text.getBytes(UTF_8)))
            .toList();

    private ByteMutator() {}

    /**
     * Replaces a short range, or the whole tail, with nothing, a random byte, a fragment or another range of {@code
     * value}.
     */
    public static byte[] mutateBytes(byte[] value, Random random) {
        int from = random.nextInt(value.length + 1);
        int to = random.nextInt(20) == 0 ? value.length : Math.min(value.length, from + random.nextInt(3));
        int copyStart = random.nextInt(value.length + 1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(value, 0, from);
        out.writeBytes(
                switch (random.nextInt(5)) {
                    case 0 -> new byte[0];
                    case 1 -> new byte[] {(byte) random.nextInt()};
                    case 2 ->
                        Arrays.copyOfRange(value, copyStart, Math.min(value.length, copyStart + random.nextInt(30)));
                    default -> INJECTED_FRAGMENTS.get(random.nextInt(INJECTED_FRAGMENTS.size()));
                });
        out.write(value, to, value.length - to);
        return out.toByteArray();
    }
}
