package org.lexstream.lexicon.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.AvroDocumentWriter;
import org.lexstream.codec.ConllParser;
import org.lexstream.io.Hashes;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument.Provenance;

/**
 * Splits a CoNLL file into records of the sentences topic.
 *
 * <p>A document with an explicit id uses it as the key, with numbered parts if it is long, and replaces its earlier
 * version. Other documents and their parts get keys from the file name and a content hash, so they never replace a
 * different document, even one from a file of the same name.
 */
final class ConllFileReader implements ConllParser.Listener {
    /**
     * The parts of a document with an explicit id are held until its end, so that a truncated file cannot overwrite a
     * complete version. A document above this size is sent as it is read.
     */
    private static final int MAX_HELD_BYTES = 64 << 20;

    private final InputFile input;
    private final RecordSink sink;
    private final ConllParser parser;
    private final AvroDocumentWriter writer = new AvroDocumentWriter();
    private final List<byte[]> heldParts = new ArrayList<>();
    private long heldBytes;
    private Provenance provenance = Provenance.UNKNOWN;
    private @Nullable String documentId;
    private long documentLineNumber;
    private boolean hasExplicitId;
    private boolean hasDate;
    private @Nullable String dateError;
    private int sentPartCount;

    private ConllFileReader(InputFile input, RecordSink sink) {
        this.input = input;
        this.sink = sink;
        this.parser = new ConllParser(input.options().tags(), input.options().dateOrder());
    }

    static void read(InputFile input, RecordSink sink) throws IOException {
        new ConllFileReader(input, sink).readDocuments();
    }

    private void readDocuments() throws IOException {
        try {
            parser.parse(input.openUtf8(), this);
        } catch (UncheckedIOException e) {
            String name = documentId == null ? "that starts at line " + Math.max(1, documentLineNumber) : documentId;
            String outcome = sentPartCount == 0 ? "is left out" : "lacks its end";
            throw new TruncatedInputException("the unfinished document %s %s".formatted(name, outcome), e);
        }
        flushPart(true);

        if (!parser.getUnknownTags().isEmpty()) {
            sink.reportInfo(
                    "words tagged %s were read as X, which has no entries: these tags are not those of Universal Dependencies or the Penn Treebank. Map them with --tag, as in --tag N=NOUN"
                            .formatted(String.join(" ", parser.getUnknownTags())));
        }
    }

    @Override
    public void onDocumentStart(@Nullable String explicitId) {
        flushPart(true);
        documentId = explicitId == null || input.options().ignoresIds() ? null : Keys.documentId(explicitId);
        hasExplicitId = documentId != null;
        documentLineNumber = parser.getDocumentLineNumber();
        hasDate = false;
        dateError = null;
        sentPartCount = 0;
    }

    @Override
    public void onSentence(ConllParser.Sentence sentence, Provenance sentenceProvenance) {
        if (writer.size() >= InputLimits.MAX_PART_BYTES || !sentenceProvenance.equals(provenance)) {
            flushPart(false);
        }
        provenance = sentenceProvenance;
        hasDate |= provenance.date() != null;
        writer.addSentence(sentence);
    }

    @Override
    public void onError(long lineNumber, String message) {
        sink.reportError(lineNumber, message);
    }

    @Override
    public void onUnreadableDate(long lineNumber, String message) {
        if (sentPartCount == 0 && dateError == null) {
            dateError = message;
        } else {
            sink.reportWarning(lineNumber, message);
        }
    }

    private void flushPart(boolean isLast) {
        if (writer.size() == 0) {
            return;
        }
        byte[] record = writer.finishRecord(provenance, isLast && hasExplicitId);
        heldParts.add(record);
        heldBytes += record.length;
        if (isLast || !hasExplicitId || sentPartCount > 0 || heldBytes > MAX_HELD_BYTES) {
            sendHeldParts();
        }
    }

    private void sendHeldParts() {
        long contentHash = 0;
        for (byte[] part : heldParts) {
            contentHash = Hashes.mix(contentHash, Hashes.of(part, 0, part.length));
        }
        for (byte[] part : heldParts) {
            String key = assignKey(part);
            if (sentPartCount == 0) {
                sink.registerDocument(
                        new InputDocument(Topic.SENTENCES, key, documentLineNumber, contentHash, hasDate, dateError));
            }
            sink.sendRecord(Topic.SENTENCES, key, part);
            sentPartCount++;
        }
        heldParts.clear();
        heldBytes = 0;
    }

    private String assignKey(byte[] record) {
        if (hasExplicitId) {
            return Keys.part(requireNonNull(documentId), sentPartCount + 1);
        }
        if (documentId != null) {
            return documentId + '#' + hashRecord(record);
        }
        documentId = Keys.documentId(input.name()) + '-' + hashRecord(record);
        sink.reportGeneratedId(documentId);
        return documentId;
    }

    private static String hashRecord(byte[] record) {
        return HexFormat.of().toHexDigits(Hashes.of(record, 0, record.length));
    }
}
