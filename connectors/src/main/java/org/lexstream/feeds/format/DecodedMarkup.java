package org.lexstream.feeds.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * The text of a feed, a feed list or a page.
 *
 * @param text has U+FFFD in place of bytes that are invalid in {@code charset}
 * @param firstInvalidLine the 1-based line of the first such bytes, or 0 if there are none
 */
public record DecodedMarkup(String text, Charset charset, long firstInvalidLine) {
    /** A declaration must lie within this many bytes from the start. */
    private static final int PROLOG_BYTES = 5 * 1024;

    /**
     * Decodes XML, HTML or JSON in the charset that jsoup selects: that of the byte order mark, or else {@code
     * transportCharset}, or else that of the declaration, or else UTF-8.
     */
    public static DecodedMarkup decode(byte[] bytes, @Nullable String transportCharset) {
        Charset charset;
        try {
            charset = Jsoup.parse(
                            new ByteArrayInputStream(bytes, 0, PROLOG_BYTES), transportCharset, "", Parser.xmlParser())
                    .charset();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text = new String(bytes, charset);
        return new DecodedMarkup(
                text.startsWith("\ufeff") ? text.substring(1) : text,
                charset,
                text.indexOf('\ufffd') < 0 ? 0 : findFirstInvalidLine(bytes, charset));
    }

    private static long findFirstInvalidLine(byte[] bytes, Charset charset) {
        CharBuffer valid = CharBuffer.allocate(bytes.length);
        if (!charset.newDecoder().decode(ByteBuffer.wrap(bytes), valid, true).isError()) {
            return 0;
        }
        return 1 + valid.flip().chars().filter(c -> c == '\n').count();
    }
}
