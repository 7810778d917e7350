package org.lexstream.codec;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Document;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Codec;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.StoredDocument.RecordVersion;

/**
 * Decodes a value of the sentences topic: Avro, JSON or CoNLL-U text. Avro of the current schema is read directly;
 * every other input, including Avro of another schema version, is first converted to it. Not thread-safe.
 */
public final class DocumentDecoder {
    public static final long MAX_VALUE_BYTES = 8L * InputLimits.MAX_RECORD_BYTES;
    private static final String SIZE_UNIT_WITH_HINT = "bytes (send a long document as id#1, id#2...)";

    private final AvroDocumentReader reader = new AvroDocumentReader();
    private final AvroSerde<Document> documentSerde = new AvroSerde<>(Document.class);
    private final ConllParser parser = new ConllParser(Map.of());
    private final TopicCodec topicCodec;
    private final String topic;

    public DocumentDecoder(TopicCodec topicCodec, String topic) {
        this.topicCodec = topicCodec;
        this.topic = topic;
    }

    /**
     * Decodes {@code value}. Invalid sentences are omitted and reported to {@code errorHandler}.
     *
     * @throws BadInputException if the value is corrupt, exceeds a size limit or has only invalid sentences;
     *     {@code errorHandler} is then not called
     */
    public DecodedDocument decode(byte[] value, RecordVersion version, Consumer<String> errorHandler) {
        InputLimits.checkSize("the record", value.length, MAX_VALUE_BYTES, SIZE_UNIT_WITH_HINT);
        List<String> errors = new ArrayList<>();
        DecodedDocument decoded = reader.read(convertToAvro(value, errors::add), version, errors::add);
        StoredDocument document = decoded.document();
        if (!errors.isEmpty() && document.block().size() == 0) {
            throw new BadInputException(errors.getFirst());
        }
        long storedBytes = (long) document.block().getBytes().remaining()
                + document.texts().remaining();
        InputLimits.checkSize("the stored record", storedBytes, InputLimits.MAX_RECORD_BYTES, SIZE_UNIT_WITH_HINT);
        errors.forEach(errorHandler);
        return decoded;
    }

    private byte[] convertToAvro(byte[] value, Consumer<String> errorHandler) {
        byte[] header = AvroDocumentWriter.HEADER;
        if (value.length >= header.length && Arrays.equals(value, 0, header.length, header, 0, header.length)) {
            return value;
        }
        if (Codec.isRecord(value)) {
            return documentSerde.encode(topicCodec.decode(topic, Document.class, value));
        }
        ConllConverter converter = new ConllConverter(errorHandler);
        parser.parse(new ByteArrayInputStream(value), converter);
        return converter.finishRecord();
    }

    /** Collects all sentences of a CoNLL-U value into one Avro record, with the provenance of the last sentence. */
    private static final class ConllConverter implements ConllParser.Listener {
        private final AvroDocumentWriter writer = new AvroDocumentWriter();
        private final Consumer<String> errorHandler;
        private Provenance lastProvenance = Provenance.UNKNOWN;

        ConllConverter(Consumer<String> errorHandler) {
            this.errorHandler = errorHandler;
        }

        @Override
        public void onDocumentStart(@Nullable String documentId) {
            // On a topic, the record key is the document id.
        }

        @Override
        public void onSentence(ConllParser.Sentence sentence, Provenance provenance) {
            lastProvenance = provenance;
            writer.addSentence(sentence);
        }

        @Override
        public void onError(long lineNumber, String message) {
            errorHandler.accept("not Avro or JSON, and invalid as CoNLL-U at line " + lineNumber + ": " + message);
        }

        byte[] finishRecord() {
            if (writer.size() == 0) {
                errorHandler.accept("the value contains no sentence; to withdraw a document, send a null value");
            }
            return writer.finishRecord(lastProvenance, false);
        }
    }
}
