package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.lexstream.io.InputLimits;

/**
 * A decompressing stream that fails once its output exceeds both the size and the compression ratio in {@link
 * InputLimits}.
 */
final class BoundedDecompressionStream extends ProxyInputStream {
    /** Four times the requirement of {@code xz -9}. Without a limit, a stream header could request gigabytes. */
    private static final int DECODER_MEMORY_LIMIT_KB = 256 * 1024;

    private final BoundedInputStream compressed;
    private long decompressedBytes;

    private BoundedDecompressionStream(InputStream decompressed, BoundedInputStream compressed) {
        super(decompressed);
        this.compressed = compressed;
    }

    static InputStream open(String compression, InputStream in) throws IOException {
        BoundedInputStream countingInput =
                BoundedInputStream.builder().setInputStream(in).get();
        return new BoundedDecompressionStream(
                new CompressorStreamFactory(true, DECODER_MEMORY_LIMIT_KB)
                        .createCompressorInputStream(compression, countingInput),
                countingInput);
    }

    @Override
    protected void afterRead(int byteCount) throws IOException {
        decompressedBytes += Math.max(0, byteCount);
        if (decompressedBytes > InputLimits.MAX_UNCHECKED_DECOMPRESSED_BYTES
                && decompressedBytes > InputLimits.MAX_COMPRESSION_RATIO * compressed.getCount()) {
            throw new IOException(
                    "the decompressed size exceeds the limit of %d MB at a compression ratio above %d; if the file is valid, decompress it first"
                            .formatted(
                                    InputLimits.MAX_UNCHECKED_DECOMPRESSED_BYTES >> 20,
                                    InputLimits.MAX_COMPRESSION_RATIO));
        }
    }
}
