package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteLineReader;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.serde.DateParser;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.Upos;

/**
 * Parses CoNLL-U and CoNLL-X into Avro-encoded tokens without creating strings. Multiword token ranges and empty nodes
 * are skipped. An invalid token line discards only its sentence. Not thread-safe.
 */
public final class ConllParser {
    private static final int MIN_COLUMNS = 8;
    private static final int CORE_NLP_COLUMNS = 7;

    /**
     * The Avro-encoded tokens and the text of a sentence. The buffers are valid only during {@link
     * Listener#onSentence}.
     */
    public record Sentence(
            ByteSink tokens, int tokenCount, @Nullable ByteSource text) {}

    /** Receives parse events in file order. */
    public interface Listener {
        void onDocumentStart(@Nullable String documentId);

        void onSentence(Sentence sentence, Provenance provenance);

        void onError(long lineNumber, String message);

        /** Called after {@link #onDocumentStart}. The following sentences have no date. */
        default void onUnreadableDate(long lineNumber, String message) {
            onError(lineNumber, message + "; the document is ingested without it");
        }
    }

    private final ConllTagMapper tagMapper;
    private final ConllSentenceBuilder sentence;
    private final DateParser.@Nullable DateOrder dateOrder;
    private final byte[] lineBuffer = new byte[InputLimits.MAX_SENTENCE_BYTES];
    private final ConllLine tokenLine = new ConllLine();
    private boolean isSentenceInvalid;

    /** The number of a token line that line breaks in its form have interrupted, as spacy_conll writes them, or 0. */
    private long interruptedLineNumber;

    private ConllMetadata metadata = new ConllMetadata(null);
    private Provenance provenance = Provenance.UNKNOWN;

    /**
     * Creates a parser that maps {@code customTags} in addition to the Universal Dependencies and Penn Treebank tags.
     */
    public ConllParser(Map<String, Upos> customTags) {
        this(customTags, null);
    }

    /** {@code dateOrder} resolves a date such as 01/02/2024. */
    public ConllParser(Map<String, Upos> customTags, DateParser.@Nullable DateOrder dateOrder) {
        tagMapper = new ConllTagMapper(customTags);
        sentence = new ConllSentenceBuilder(tagMapper);
        this.dateOrder = dateOrder;
    }

    /** Returns the line of the last {@code # newdoc} comment. */
    public long getDocumentLineNumber() {
        return metadata.getDocumentLineNumber();
    }

    /** Returns the first unrecognized part-of-speech tags, which were mapped to X. */
    public Set<String> getUnknownTags() {
        return tagMapper.getUnknownTags();
    }

    public void parse(InputStream in, Listener listener) {
        ByteLineReader lines = new ByteLineReader(in, lineBuffer);
        metadata = new ConllMetadata(dateOrder);
        provenance = Provenance.UNKNOWN;
        resetSentence();
        try {
            while (lines.nextLine()) {
                readLine(lines, listener);
            }
            if (interruptedLineNumber > 0) {
                rejectInterruptedToken(listener);
            }
            finishSentence(listener);
        } catch (IOException e) {
            // If the next document has started, the previous one is complete.
            metadata.applyTo(provenance, listener);
            throw new UncheckedIOException("after line " + lines.getLineNumber() + ": " + e.getMessage(), e);
        }
        metadata.applyTo(provenance, listener);
    }

    private void readLine(ByteLineReader lines, Listener listener) throws IOException {
        boolean isComment = false;
        try {
            ByteSource line = lines.getLine();
            if (!line.hasRemaining()) {
                if (interruptedLineNumber == 0) {
                    finishSentence(listener);
                }
                return;
            }
            if (interruptedLineNumber > 0 && resumeWhitespaceToken(line, lines.getLineNumber(), listener)) {
                return;
            }
            isComment = lineBuffer[line.position()] == '#' && !isHashtagToken(line);
            if (hasOpenSentence() && startsSentence(line, isComment)) {
                finishSentence(listener);
            }
            if (isComment) {
                metadata.parseComment(line, lines.getLineNumber());
            } else if (!isSentenceInvalid) {
                readTokenLine(line, lines.getLineNumber());
            }
        } catch (BadInputException e) {
            listener.onError(lines.getLineNumber(), String.valueOf(e.getMessage()));
            isSentenceInvalid |= !isComment;
        }
    }

    /** In CoNLL-U Plus, the form may be the first column. */
    private boolean isHashtagToken(ByteSource line) {
        return metadata.getColumns() != null && line.decodeRemaining().matches("#\\S*\t.*");
    }

    /** Detects the start of a sentence with no blank line before it, as where files were concatenated. */
    private boolean startsSentence(ByteSource line, boolean isComment) {
        if (isComment) {
            return line.decodeRemaining().matches("#\\s*(new(doc|par).*|[\\w.:]+\\s*=.*)");
        }
        int start = line.position();
        return lineBuffer[start] == '1'
                && line.remaining() > 1
                && (lineBuffer[start + 1] == '\t' || lineBuffer[start + 1] == '-')
                && metadata.getColumns() == null;
    }

    /** Reads the rest of an interrupted token line, or returns false if {@code line} is not that rest. */
    private boolean resumeWhitespaceToken(ByteSource line, long lineNumber, Listener listener) throws IOException {
        String rest = line.decodeRemainingStrictly();
        if (!rest.matches("\\h*\t.*")) {
            rejectInterruptedToken(listener);
            finishSentence(listener);
            return false;
        }
        interruptedLineNumber = 0;
        byte[] joined = ((sentence.getTokenCount() + 1) + "\t \t \t" + rest.replaceFirst("^\\h+", "")).getBytes(UTF_8);
        readTokenLine(new ByteSource(joined), lineNumber);
        return true;
    }

    private void rejectInterruptedToken(Listener listener) {
        listener.onError(interruptedLineNumber, formatColumnCountError(1));
        interruptedLineNumber = 0;
        isSentenceInvalid = true;
    }

    private void finishSentence(Listener listener) throws IOException {
        if (!hasOpenSentence()) {
            return;
        }
        provenance = metadata.applyTo(provenance, listener);
        Sentence result =
                isSentenceInvalid || metadata.isIdInvalid() ? null : sentence.build(metadata.getText(), listener);
        if (result != null) {
            listener.onSentence(result, provenance);
        }
        metadata.clearText();
        resetSentence();
    }

    private boolean hasOpenSentence() {
        return sentence.getTokenCount() > 0 || isSentenceInvalid;
    }

    private void resetSentence() {
        sentence.clear();
        isSentenceInvalid = false;
        interruptedLineNumber = 0;
    }

    private void readTokenLine(ByteSource line, long lineNumber) {
        int columnCount = tokenLine.split(line);
        if ((columnCount == ConllLine.COLUMN_COUNT && metadata.getColumns() == null)
                || convertLine(line, columnCount, lineNumber)) {
            sentence.addLine(tokenLine, lineNumber);
        }
    }

    /** Handles a line without the standard columns. Returns whether {@link #tokenLine} now holds a token line. */
    private boolean convertLine(ByteSource line, int columnCount, long lineNumber) {
        int nextId = sentence.getTokenCount() + 1;
        if (columnCount == 1
                && nextId <= InputLimits.MAX_SENTENCE_TOKENS
                && line.decodeRemaining().equals(String.valueOf(nextId))) {
            interruptedLineNumber = lineNumber;
            return false;
        } else if (columnCount == 1 && nextId == 1 && metadata.continueText(line)) {
            return false;
        }
        ConllColumns columns = columnCount == CORE_NLP_COLUMNS
                        && metadata.getColumns() == null
                        && ConllColumns.isCoreNlpLine(line.decodeRemaining())
                ? ConllColumns.CORE_NLP
                : metadata.getColumns();
        if (columns != null) {
            tokenLine.split(new ByteSource(columns.toStandardLine(line.decodeRemaining(), nextId)));
        } else if (columnCount < MIN_COLUMNS || columnCount > ConllLine.COLUMN_COUNT) {
            throw new BadInputException(formatColumnCountError(columnCount));
        }
        return true;
    }

    private static String formatColumnCountError(int columnCount) {
        return "the line has %d tab-separated %s; expected %d"
                .formatted(columnCount, columnCount == 1 ? "column" : "columns", ConllLine.COLUMN_COUNT);
    }
}
