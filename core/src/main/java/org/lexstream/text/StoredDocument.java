package org.lexstream.text;

import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * The stored form of one record of the {@code sentences} topic: a document, or one part of a document.
 *
 * @param block the distinct sentences; empty if {@code withdrawn}
 * @param texts one section per sentence with its original text; an empty section if the producer gave none
 */
public record StoredDocument(
        RecordVersion version, boolean withdrawn, Provenance provenance, SentenceBlock block, ByteSource texts) {
    /** The input partition and timestamp of a record. */
    public record RecordVersion(int partition, long timestamp) {
        public static RecordVersion read(ByteSource in) {
            return new RecordVersion(in.readVarint(), in.readVarlong());
        }

        public ByteSink write(ByteSink out) {
            return out.writeVarint(partition).writeVarint(timestamp);
        }

        /** Returns whether this record replaces the stored {@code other}: by offset order within a partition, else by
         * timestamp. Of two records with equal timestamps, that on the higher partition is the later one.
         */
        public boolean supersedes(RecordVersion other) {
            return partition == other.partition
                    || timestamp > other.timestamp
                    || (timestamp == other.timestamp && partition > other.partition);
        }
    }

    /** Publication metadata; null for an unknown value. */
    public record Provenance(
            @Nullable String source,
            @Nullable String url,
            @Nullable LocalDate date) {
        public static final Provenance UNKNOWN = new Provenance(null, null, null);
    }

    /** Creates the marker for a withdrawn record, which prevents an older version on another partition from restoring it. */
    public static StoredDocument createTombstone(RecordVersion version) {
        return new StoredDocument(version, true, Provenance.UNKNOWN, SentenceBlock.EMPTY, new ByteSource(new byte[0]));
    }

    /** The marker for the withdrawal of this record. It keeps the source and the date, but not the URL. */
    public StoredDocument toTombstone(RecordVersion tombstoneVersion) {
        return new StoredDocument(
                tombstoneVersion,
                true,
                new Provenance(provenance.source, null, provenance.date),
                SentenceBlock.EMPTY,
                new ByteSource(new byte[0]));
    }

    public static StoredDocument createEmpty(RecordVersion version, Provenance provenance) {
        return new StoredDocument(version, false, provenance, SentenceBlock.EMPTY, new ByteSource(new byte[0]));
    }

    public static StoredDocument read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        RecordVersion version = RecordVersion.read(in);
        boolean withdrawn = in.readByte() == 1;
        String source = in.readString();
        String url = in.readString();
        boolean hasDate = in.readByte() == 1;
        LocalDate date = hasDate ? LocalDate.ofEpochDay(in.readZigZag()) : null;
        Provenance provenance = new Provenance(source.isEmpty() ? null : source, url.isEmpty() ? null : url, date);
        return new StoredDocument(version, withdrawn, provenance, new SentenceBlock(in), in);
    }

    public byte[] encode() {
        ByteSink out = version.write(new ByteSink()).writeByte(withdrawn ? 1 : 0);
        out.writeString(Objects.toString(provenance.source, "")).writeString(Objects.toString(provenance.url, ""));
        if (provenance.date == null) {
            out.writeByte(0);
        } else {
            out.writeByte(1).writeZigZag(provenance.date.toEpochDay());
        }
        return out.writeBytes(block.getBytes()).writeBytes(texts).toArray();
    }

    /** Returns the original text of a sentence, or else its joined forms. Takes time linear in {@code sentenceIndex}. */
    public String getSentenceText(int sentenceIndex) {
        ByteSource in = texts.duplicate();
        for (int i = 0; i < sentenceIndex; i++) {
            in.readSection();
        }
        String text = in.readString();
        return text.isEmpty() ? block.joinForms(sentenceIndex) : Word.cleanText(text);
    }
}
