package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.format.PublicationDate;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.serde.DateParser;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument.Provenance;

/** Accumulates the metadata in the comment lines that precede one CoNLL-U sentence. */
final class ConllMetadata {
    private static final Pattern KEY_VALUE_COMMENT = Pattern.compile(
            "#\\s*(newdoc(?:[ _]id)?|global\\.columns|(?:meta::|newdoc )?(?:date|source|url))\\s*(?:=\\s*(.*))?",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final byte[] TEXT_PREFIX = "# text =".getBytes(UTF_8);
    private static final byte[] SENTENCE_ID_PREFIX = "# sent_id".getBytes(UTF_8);

    private final DateParser.@Nullable DateOrder dateOrder;
    private final ByteSink text = new ByteSink();
    private boolean hasTextComment;
    private @Nullable ConllColumns columns;
    private boolean startsDocument;
    private long documentLineNumber;
    private boolean isIdInvalid;
    private @Nullable String documentId;
    private @Nullable String source;
    private @Nullable String url;
    private @Nullable PublicationDate date;
    private long dateLineNumber;

    ConllMetadata(DateParser.@Nullable DateOrder dateOrder) {
        this.dateOrder = dateOrder;
    }

    void parseComment(ByteSource line, long lineNumber) {
        if (startsWith(line, TEXT_PREFIX)) {
            line.skip(TEXT_PREFIX.length);
            line.skip(line.hasRemaining() && line.array()[line.position()] == ' ' ? 1 : 0);
            hasTextComment = true;
            line.decodeRemainingStrictly(); // Validates the UTF-8.
            text.clear().writeBytes(line);
            return;
        }
        if (startsWith(line, SENTENCE_ID_PREFIX)) {
            return; // Frequent and unused, so it bypasses the regular expression.
        }
        Matcher comment = KEY_VALUE_COMMENT.matcher(line.decodeRemaining());
        if (comment.matches()) {
            String key = comment.group(1).toLowerCase(Locale.ROOT).replaceFirst("^(meta::|newdoc )(?!id)", "");
            String value = Objects.toString(comment.group(2), "");
            if (key.startsWith("newdoc")) {
                startDocument(line, lineNumber, value);
            } else {
                line.decodeRemainingStrictly(); // Validates the UTF-8.
                setValue(key, value, lineNumber);
            }
        }
    }

    private void startDocument(ByteSource line, long lineNumber, String id) {
        startsDocument = true;
        documentLineNumber = lineNumber;
        documentId = null;
        isIdInvalid = true;
        try {
            line.decodeRemainingStrictly(); // Validates the UTF-8.
            checkSize("id", Keys.documentId(id));
        } catch (BadInputException e) {
            throw new BadInputException(e.getMessage() + "; the document is left out", e);
        }
        isIdInvalid = false;
        documentId = id.isEmpty() ? null : id;
    }

    private void setValue(String key, String value, long lineNumber) {
        checkSize(key, value);
        switch (key) {
            case "source" -> source = value.isEmpty() ? null : value;
            case "url" -> url = value.isEmpty() ? null : value;
            case "date" -> {
                date = PublicationDate.parseFirst(List.of(value), dateOrder);
                dateLineNumber = lineNumber;
            }
            default -> columns = ConllColumns.parse(value);
        }
    }

    private static void checkSize(String key, String value) {
        InputLimits.checkSize("the " + key, value.getBytes(UTF_8).length, InputLimits.MAX_NAME_BYTES, "bytes");
    }

    private static boolean startsWith(ByteSource line, byte[] prefix) {
        int start = line.position();
        return line.remaining() >= prefix.length
                && Arrays.equals(line.array(), start, start + prefix.length, prefix, 0, prefix.length);
    }

    /**
     * Appends {@code line} to the text and returns true if it continues a {@code # text} comment, in which spacy_conll
     * writes line breaks unescaped.
     */
    boolean continueText(ByteSource line) {
        // A token line has tabs or, if it is invalid, spaces in their place.
        if (!hasTextComment || line.decodeRemainingStrictly().matches("(?s).*\t.*|\\d+( +\\S+){6,}+(?<=_|No)")) {
            return false;
        }
        InputLimits.checkSize(
                "the text", (long) text.size() + line.remaining(), InputLimits.MAX_SENTENCE_BYTES, "bytes");
        (text.size() == 0 ? text : text.writeByte(' ')).writeBytes(line);
        return true;
    }

    @Nullable
    ByteSource getText() {
        return text.size() == 0 ? null : new ByteSource(text.array(), 0, text.size());
    }

    /** Returns the declared columns, or null if they are the standard ones. */
    @Nullable
    ConllColumns getColumns() {
        return columns;
    }

    long getDocumentLineNumber() {
        return documentLineNumber;
    }

    /** Returns whether the id of the current document was rejected, and with it the document. */
    boolean isIdInvalid() {
        return isIdInvalid;
    }

    /**
     * Notifies {@code listener} if a new document starts, then resets all metadata except the sentence text.
     *
     * @return the provenance of this and the following sentences
     */
    Provenance applyTo(Provenance previous, ConllParser.Listener listener) {
        Provenance base = startsDocument ? Provenance.UNKNOWN : previous;
        if (startsDocument) {
            listener.onDocumentStart(documentId);
        }
        if (date != null && date.error() != null) {
            listener.onUnreadableDate(dateLineNumber, date.error());
        }
        Provenance current = overrideProvenance(base);
        startsDocument = false;
        documentId = null;
        source = null;
        url = null;
        date = null;
        return current;
    }

    private Provenance overrideProvenance(Provenance base) {
        if (source == null && url == null && date == null) {
            return base;
        }
        return new Provenance(
                source == null ? base.source() : source,
                url == null ? base.url() : url,
                date == null ? base.date() : date.day());
    }

    void clearText() {
        text.clear();
        hasTextComment = false;
    }
}
