package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.text.SentenceBlock;

/**
 * A block of sentences with the change that each makes to the counts. It is encoded as {@code pointer:4 block
 * operations}.
 *
 * @param pointer identifies the document that the sentences came from
 * @param operations one {@link Operation} code for each sentence; {@code REPOINT} is followed by the new pointer
 */
public record SentenceDelta(int pointer, SentenceBlock block, ByteSource operations) {
    /** The change that one sentence makes. */
    public enum Operation {
        SKIP(0),
        ADD(1),
        REMOVE(2),
        /** The sentence stays counted, but its samples must point to another document that contains it. */
        REPOINT(3);

        private final int code;

        Operation(int code) {
            this.code = code;
        }

        public static Operation read(ByteSource in) {
            int code = in.readByte();
            return switch (code) {
                case 0 -> SKIP;
                case 1 -> ADD;
                case 2 -> REMOVE;
                case 3 -> REPOINT;
                default -> throw new IllegalArgumentException("unknown sentence operation code " + code);
            };
        }

        public void write(ByteSink out) {
            out.writeByte(code);
        }
    }

    /** Decodes a concatenation of deltas. The results share {@code record}. */
    public static List<SentenceDelta> readAll(byte[] record) {
        List<SentenceDelta> deltas = new ArrayList<>();
        ByteSource in = new ByteSource(record);
        while (in.hasRemaining()) {
            int pointer = in.readInt();
            SentenceBlock block = new SentenceBlock(in);
            int operationsStart = in.position();
            for (int sentence = 0; sentence < block.size(); sentence++) {
                if (Operation.read(in) == Operation.REPOINT) {
                    in.readInt();
                }
            }
            deltas.add(new SentenceDelta(pointer, block, new ByteSource(record, operationsStart, in.position())));
        }
        return deltas;
    }

    /** Encodes a delta that applies {@code operation}, which must not be {@code REPOINT}, to {@code sentenceIndexes}. */
    public static byte[] encode(int pointer, SentenceBlock block, IntList sentenceIndexes, Operation operation) {
        ByteSink out = new ByteSink().writeInt(pointer);
        block.writeSubset(sentenceIndexes, out);
        for (int i = 0; i < sentenceIndexes.size(); i++) {
            operation.write(out);
        }
        return out.toArray();
    }

    /** Appends this delta to {@code out}, with {@code newOperations} in place of its own. */
    public void write(ByteSink newOperations, ByteSink out) {
        out.writeInt(pointer).writeBytes(block.getBytes()).writeBytes(newOperations);
    }
}
