package org.lexstream.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.io.ByteSource;
import org.lexstream.protocol.ArticleState.Outcome;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Decodes the few records of stored format 1 that an upgrade needs. The layouts are frozen, so this class shares no
 * decoder with the current stores. A key is the table's code followed by the bytes that each constant describes.
 */
final class Format1 {
    /** A 32-bit pointer and the record key. The value is a {@link DocumentRow}. */
    static final char DOCUMENT = 'D';
    /** The sense id. The value is an Avro {@code Definition}. */
    static final char DEFINITION = 'G';
    /** The record key. The value is an Avro {@code Decision}. */
    static final char DECISION = 'U';
    /** The record key. The value is a {@link Version} and a one-byte index into {@link #ARTICLE_OUTCOMES}. */
    static final char ARTICLE = 'a';
    /** The record key. The value is a {@link DocumentRow} without sentences. */
    static final char SKIPPED_ARTICLE = 'B';
    /** The partition. The value is a varint. */
    static final char SKIPPED_ARTICLE_COUNT = 'A';
    /** {@code CLASS|lemma}. The value is an Avro {@code Entry}. */
    static final char ENTRY = 'E';
    /** The word id. The value is described at {@link #readEntryState}. */
    static final char ENTRY_STATE = 'v';
    /** {@code CLASS|lemma}. The value is an Avro {@code WordVector}. */
    static final char VECTOR = 'W';
    /** {@code CLASS|lemma}. The value is a varint. */
    static final char REMOVED_VECTOR_VERSION = 'w';
    /** A name. For {@code trend KIND lemma} the value is the day of the last report, in decimal. */
    static final char PROGRESS = 'p';

    static final List<Outcome> ARTICLE_OUTCOMES = List.of(Outcome.ANNOTATED, Outcome.SKIPPED, Outcome.WITHDRAWN);

    private static final int DOCUMENT_KEY_OFFSET = 5;
    private static final int SENTENCE_HASH_BYTES = 16;

    /** The partition and the timestamp with which a record arrived on its input topic. */
    record Version(int partition, long timestamp) {
        static Version read(ByteSource in) {
            return new Version(in.readVarint(), in.readVarlong());
        }

        boolean supersedes(Version other) {
            return partition == other.partition || timestamp >= other.timestamp;
        }
    }

    /**
     * A stored record of the sentences topic.
     *
     * <pre>
     * row      = version withdrawn:byte source:string url:string hasDate:byte day:zigzag? body
     * body     = count type* count label* count sentence* text*      (a type, label or text is a section)
     * type     = upos:byte lemma:string xpos:string sharedPrefixLength formSuffix
     * sentence = hash:16 length section(token*)
     * token    = type head label*2+noSpaceAfter
     * </pre>
     */
    record DocumentRow(
            Version version,
            boolean isWithdrawn,
            @Nullable String source,
            @Nullable String url,
            @Nullable LocalDate date,
            ByteSource body) {
        static DocumentRow read(byte[] value) {
            ByteSource in = new ByteSource(value);
            Version version = Version.read(in);
            boolean isWithdrawn = in.readByte() == 1;
            String source = readOptionalString(in);
            String url = readOptionalString(in);
            LocalDate date = in.readByte() == 1 ? LocalDate.ofEpochDay(in.readZigZag()) : null;
            return new DocumentRow(version, isWithdrawn, source, url, date, in);
        }

        /** Returns an input record with the same content. It is not a last part, so it withdraws no other key. */
        Document toDocument() {
            ByteSource in = body.duplicate();
            List<ByteSource> types = readSections(in);
            List<ByteSource> labels = readSections(in);
            List<Sentence> sentences = new ArrayList<>();
            int sentenceCount = in.readVarint();
            for (int i = 0; i < sentenceCount; i++) {
                in.skip(SENTENCE_HASH_BYTES);
                int tokenCount = in.readVarint();
                ByteSource encodedTokens = in.readSection();
                List<Token> tokens = new ArrayList<>();
                for (int j = 0; j < tokenCount; j++) {
                    tokens.add(readToken(encodedTokens, types, labels));
                }
                sentences.add(new Sentence(tokens, null));
            }
            sentences.forEach(sentence -> sentence.setText(readOptionalString(in)));
            return new Document(sentences, source, url, date, false);
        }
    }

    private Format1() {}

    static char getTableCode(byte[] key) {
        return (char) key[0];
    }

    static String readStringKey(byte[] key) {
        return new ByteSource(key, 1, key.length).decodeRemaining();
    }

    static String readDocumentKey(byte[] key) {
        return new ByteSource(key, DOCUMENT_KEY_OFFSET, key.length).decodeRemaining();
    }

    static Word readWordKey(byte[] key) {
        String[] fields = readStringKey(key).split("\\|", 2);
        return new Word(fields[1], WordClass.valueOf(fields[0]));
    }

    /** Reads {@code lemma:string class:byte version:varint neighbor:string*}. A removed entry has no neighbor. */
    static PublishedEntryState readEntryState(byte[] value) {
        ByteSource in = new ByteSource(value);
        Word word = new Word(in.readString(), WordClass.fromCode(in.readByte()));
        long version = in.readVarlong();
        List<String> topNeighbors = new ArrayList<>();
        while (in.hasRemaining()) {
            topNeighbors.add(in.readString());
        }
        return new PublishedEntryState(word, version, topNeighbors);
    }

    /** Whether {@code record} is a control message, which has no value but withdraws nothing. */
    static boolean isControlMessage(ConsumerRecord<byte[], byte[]> record) {
        return record.headers().lastHeader(ControlMessage.HEADER) != null;
    }

    /** Whether {@code record} is the control message that retention wrote under the key of an expired document. */
    static boolean isRetentionTombstone(ConsumerRecord<byte[], byte[]> record) {
        return isControlMessage(record)
                && Arrays.equals(
                        record.headers().lastHeader(ControlMessage.HEADER).value(),
                        "{\"@type\":\"Erased\"}".getBytes(UTF_8));
    }

    private static Token readToken(ByteSource in, List<ByteSource> types, List<ByteSource> labels) {
        ByteSource type = types.get(in.readVarint()).duplicate();
        int head = in.readVarint();
        int labelAndSpacing = in.readVarint();
        Upos upos = Upos.fromCode(type.readByte());
        String lemma = type.readString();
        String xpos = readOptionalString(type);
        String form = lemma.substring(0, type.readVarint()) + type.decodeRemaining();
        String label = labels.get(labelAndSpacing >>> 1).decodeRemaining();
        return new Token(form, lemma, upos.name(), xpos, head, label, (labelAndSpacing & 1) == 0);
    }

    private static List<ByteSource> readSections(ByteSource in) {
        return Stream.generate(in::readSection).limit(in.readVarint()).toList();
    }

    private static @Nullable String readOptionalString(ByteSource in) {
        String text = in.readString();
        return text.isEmpty() ? null : text;
    }
}
