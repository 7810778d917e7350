package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.KeyPrefix;

/**
 * The records that contain one distinct sentence.
 *
 * @param count how many there are
 * @param citedPointer the lowest of their {@link DocumentKey#toReference pointers}, which reservoirs cite
 */
public record SentenceReferences(long count, int citedPointer) {
    static final BinaryCodec<SentenceReferences> CODEC =
            BinaryCodec.ofFields((out, references) -> references.write(out), SentenceReferences::read);

    static SentenceReferences read(ByteSource in) {
        return new SentenceReferences(in.readVarlong(), in.readInt());
    }

    ByteSink write(ByteSink out) {
        return out.writeVarint(count).writeInt(citedPointer);
    }

    /** The 128-bit hash of a sentence's tokens and their annotation. */
    public record SentenceId(long high, long low) implements Comparable<SentenceId> {
        static final BinaryCodec<SentenceId> CODEC = BinaryCodec.ofFields((out, id) -> id.write(out), SentenceId::read);

        public static SentenceId read(ByteSource in) {
            return new SentenceId(in.readLong(), in.readLong());
        }

        /** The order of the encoded ids. */
        @Override
        public int compareTo(SentenceId other) {
            return high != other.high ? Long.compareUnsigned(high, other.high) : Long.compareUnsigned(low, other.low);
        }

        ByteSink write(ByteSink out) {
            return out.writeLong(high).writeLong(low);
        }
    }

    /** A reference other than the cited one. Each has its own row, so a sentence in a million documents stays cheap. */
    public record DuplicateKey(SentenceId sentence, int pointer) {
        static final BinaryCodec<DuplicateKey> CODEC = BinaryCodec.ofFields(
                (out, key) -> key.sentence.write(out).writeInt(key.pointer),
                in -> new DuplicateKey(SentenceId.read(in), in.readInt()));

        public static KeyPrefix<DuplicateKey> prefixOf(SentenceId sentence) {
            return new KeyPrefix<>(SentenceId.CODEC.encode(sentence));
        }
    }
}
