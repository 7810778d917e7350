package org.lexstream.lexicon.ingest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.DelimitedTextReader;
import org.lexstream.io.TextDecoder;

/**
 * An open input file.
 *
 * @param name the file name, without directory or compression extension
 * @param path null for a stream or a compressed file, which have no random access
 * @param content the decompressed bytes; supports mark
 * @param language the language of the lexicon
 */
record InputFile(String name, @Nullable Path path, InputStream content, IngestOptions options, String language) {
    private static final int PREVIEW_BYTES = 8_192;

    Reader openReader() throws IOException {
        return TextDecoder.openReader(content, options.encoding());
    }

    InputStream openUtf8() throws IOException {
        return TextDecoder.openUtf8(content, options.encoding());
    }

    DelimitedTextReader openTable() throws IOException {
        return new DelimitedTextReader(content, options.encoding(), "");
    }

    /** Returns the start of the text, without leading white space and without consuming it. */
    String peekText() throws IOException {
        content.mark(PREVIEW_BYTES);
        byte[] preview = content.readNBytes(PREVIEW_BYTES);
        content.reset();
        return TextDecoder.openReader(new ByteArrayInputStream(preview), options.encoding())
                .readAllAsString()
                .stripLeading();
    }
}
