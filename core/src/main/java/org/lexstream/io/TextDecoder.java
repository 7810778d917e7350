package org.lexstream.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Decodes text files: in the charset of the byte order mark, or else in the declared one, or else in UTF-8. */
public final class TextDecoder {
    public static final String ENCODING_ERROR =
            "the text is not UTF-8; save it as UTF-8, or give the file's charset, as in --encoding windows-1252";

    /** A noncharacter that replaces invalid bytes, so that a reader can report their line and continue. */
    private static final String INVALID_BYTES = "\uffff";

    private TextDecoder() {}

    /** Returns the text without its byte order mark. The caller passes each line or record to {@link #checkDecoded}. */
    public static Reader openReader(InputStream in, @Nullable Charset declaredCharset) throws IOException {
        BOMInputStream content = skipByteOrderMark(in);
        return createReader(content, getCharset(content, declaredCharset));
    }

    /**
     * Like {@link #openReader} with no declared charset, for a writer that waits for a response to each line. The search
     * for a byte order mark blocks on a short first line, so it is skipped if the first byte excludes one.
     */
    public static Reader openInteractiveReader(InputStream in) throws IOException {
        BufferedInputStream content = new BufferedInputStream(in);
        content.mark(1);
        int firstByte = content.read();
        content.reset();
        boolean mayHaveMark = firstByte == 0x00 || firstByte == 0xEF || firstByte == 0xFE || firstByte == 0xFF;
        return mayHaveMark ? openReader(content, null) : createReader(content, UTF_8);
    }

    /** Like {@link #openReader}, but returns UTF-8. A stream that is in UTF-8 is passed through, and not validated. */
    public static InputStream openUtf8(InputStream in, @Nullable Charset declaredCharset) throws IOException {
        BOMInputStream content = skipByteOrderMark(in);
        Charset charset = getCharset(content, declaredCharset);
        if (charset.equals(UTF_8)) {
            return content;
        }
        return ReaderInputStream.builder()
                .setReader(createReader(content, charset))
                .setCharset(UTF_8)
                .get();
    }

    private static BOMInputStream skipByteOrderMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private static Charset getCharset(BOMInputStream in, @Nullable Charset declaredCharset) throws IOException {
        return in.hasBOM()
                ? Charset.forName(in.getBOMCharsetName())
                : Objects.requireNonNullElse(declaredCharset, UTF_8);
    }

    private static Reader createReader(InputStream in, Charset charset) {
        return new InputStreamReader(
                in,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(INVALID_BYTES));
    }

    /** Returns whether a text that starts with {@code start} is UTF-16 without a byte order mark, read as bytes. */
    public static boolean isUnmarkedUtf16(CharSequence start) {
        return start.chars().limit(2).anyMatch(c -> c == 0);
    }

    /** Returns the index of the first invalid bytes in {@code text}, or -1. */
    public static int findInvalidBytes(String text) {
        return text.indexOf(INVALID_BYTES);
    }

    /** Returns {@code text}, or throws {@link BadInputException} if it was decoded from invalid bytes. */
    public static String checkDecoded(String text) {
        if (findInvalidBytes(text) >= 0) {
            throw new BadInputException(ENCODING_ERROR);
        }
        return text;
    }
}
