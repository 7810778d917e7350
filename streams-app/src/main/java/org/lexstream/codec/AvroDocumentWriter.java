package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.AnnotatedSentence;
import org.lexstream.annotation.AnnotatedToken;
import org.lexstream.avro.Document;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.Upos;

/**
 * Writes a {@link Document} in Avro's single-object encoding directly from byte ranges, which avoids the five strings
 * per token that the generated classes allocate. Must be updated with {@code Document.avsc}. Not thread-safe.
 */
public final class AvroDocumentWriter {
    /** The single-object header: the marker and the fingerprint of the current schema. */
    static final byte[] HEADER =
            Arrays.copyOf(new AvroSerde<>(Document.class).encode(new Document(List.of(), null, null, null, false)), 10);

    /** Padded, so that {@link ByteSink#writeAvroBytes} takes its fast path. */
    private static final byte[][] UPOS_NAMES = Arrays.stream(Upos.values())
            .map(upos -> Arrays.copyOf(upos.name().getBytes(UTF_8), ByteSink.SHORT_COPY_BYTES))
            .toArray(byte[][]::new);

    // The zigzag-encoded branch indexes of the union ["null", T].
    private static final int NULL_BRANCH = 0;
    private static final int VALUE_BRANCH = 2;

    private static final int END_OF_ARRAY = 0;

    private final ByteSink sentences = new ByteSink();
    private int sentenceCount;

    /** Appends the Avro {@code Token} of {@code line} to {@code out}. A negative {@code head} is written as null. */
    static void writeToken(ByteSink out, ConllLine line, Upos upos, int head, boolean spaceAfter) {
        out.writeAvroBytes(line.getBytes(), line.getStart(ConllLine.FORM), line.getLength(ConllLine.FORM));
        writeOptionalColumn(out, line, ConllLine.LEMMA);
        writeUpos(out, upos);
        writeOptionalColumn(out, line, ConllLine.XPOS);
        if (head < 0) {
            out.writeByte(NULL_BRANCH);
        } else {
            out.writeByte(VALUE_BRANCH).writeZigZag(head);
        }
        writeOptionalColumn(out, line, ConllLine.DEPREL);
        out.writeByte(spaceAfter ? 1 : 0);
    }

    private static void writeToken(ByteSink out, AnnotatedToken token) {
        byte[] form = token.form().getBytes(UTF_8);
        out.writeAvroBytes(form, 0, form.length);
        writeOptionalString(out, token.lemma());
        writeUpos(out, token.upos());
        // It has no XPOS, head or relation.
        out.writeByte(NULL_BRANCH).writeByte(NULL_BRANCH).writeByte(NULL_BRANCH);
        out.writeByte(token.spaceAfter() ? 1 : 0);
    }

    private static void writeUpos(ByteSink out, Upos upos) {
        out.writeAvroBytes(UPOS_NAMES[upos.ordinal()], 0, upos.name().length());
    }

    private static void writeOptionalColumn(ByteSink out, ConllLine line, int column) {
        if (line.hasValue(column)) {
            out.writeByte(VALUE_BRANCH).writeAvroBytes(line.getBytes(), line.getStart(column), line.getLength(column));
        } else {
            out.writeByte(NULL_BRANCH);
        }
    }

    private static void writeOptionalBytes(ByteSink out, @Nullable ByteSource text) {
        if (text == null) {
            out.writeByte(NULL_BRANCH);
        } else {
            out.writeByte(VALUE_BRANCH).writeAvroBytes(text.array(), text.position(), text.remaining());
        }
    }

    private static void writeOptionalString(ByteSink out, @Nullable String text) {
        writeOptionalBytes(out, text == null ? null : new ByteSource(text.getBytes(UTF_8)));
    }

    public void addSentence(ConllParser.Sentence sentence) {
        sentences
                .writeZigZag(sentence.tokenCount())
                .writeBytes(sentence.tokens())
                .writeZigZag(END_OF_ARRAY);
        writeOptionalBytes(sentences, sentence.text());
        sentenceCount++;
    }

    /** Writes no text, since the forms and spaces reproduce it. */
    public void addSentence(AnnotatedSentence sentence) {
        sentences.writeZigZag(sentence.tokens().size());
        for (AnnotatedToken token : sentence.tokens()) {
            writeToken(sentences, token);
        }
        sentences.writeZigZag(END_OF_ARRAY).writeByte(NULL_BRANCH);
        sentenceCount++;
    }

    /** Returns the size in bytes of the buffered sentences. */
    public int size() {
        return sentences.size();
    }

    /** Returns the encoded record of the buffered sentences, and clears the buffer. */
    public byte[] finishRecord(Provenance provenance, boolean lastPart) {
        ByteSink prefix = new ByteSink().writeBytes(HEADER);
        if (sentenceCount > 0) {
            prefix.writeZigZag(sentenceCount);
        }
        sentences.writeZigZag(END_OF_ARRAY);
        writeOptionalString(sentences, provenance.source());
        writeOptionalString(sentences, provenance.url());
        LocalDate date = provenance.date();
        if (date == null) {
            sentences.writeByte(NULL_BRANCH);
        } else {
            sentences.writeByte(VALUE_BRANCH).writeZigZag(date.toEpochDay());
        }
        sentences.writeByte(lastPart ? 1 : 0);
        byte[] record = new byte[prefix.size() + sentences.size()];
        System.arraycopy(prefix.array(), 0, record, 0, prefix.size());
        System.arraycopy(sentences.array(), 0, record, prefix.size(), sentences.size());
        sentences.clear();
        sentenceCount = 0;
        return record;
    }
}
