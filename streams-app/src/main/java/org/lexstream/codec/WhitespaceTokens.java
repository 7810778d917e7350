package org.lexstream.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.lexstream.avro.Token;
import org.lexstream.io.ByteSink;

/** Removes from a sentence the tokens that spaCy makes of line breaks and runs of spaces. */
final class WhitespaceTokens {
    private static final SpecificDatumReader<Token> READER = new SpecificDatumReader<>(Token.class);
    private static final SpecificDatumWriter<Token> WRITER = new SpecificDatumWriter<>(Token.class);

    private WhitespaceTokens() {}

    /**
     * Rewrites the Avro-encoded {@code tokens} without those at {@code removedIndexes}, and renumbers the heads. A
     * dependent of a removed token is attached to that token's head.
     */
    static void remove(ByteSink tokens, int tokenCount, BitSet removedIndexes) throws IOException {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(tokens.array(), 0, tokens.size(), null);
        List<Token> sentence = new ArrayList<>();
        int[] heads = new int[tokenCount];
        int[] newIds = new int[tokenCount + 1];
        for (int index = 0, keptCount = 0; index < tokenCount; index++) {
            sentence.add(READER.read(null, in));
            heads[index] = Objects.requireNonNullElse(sentence.getLast().getHead(), 0);
            if (!removedIndexes.get(index)) {
                keptCount++;
                newIds[index + 1] = keptCount;
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        for (int index = removedIndexes.nextClearBit(0);
                index < tokenCount;
                index = removedIndexes.nextClearBit(index + 1)) {
            Token token = sentence.get(index);
            int head = heads[index];
            // The bound ends a cycle of heads.
            for (int step = 0; step < tokenCount && head > 0 && removedIndexes.get(head - 1); step++) {
                head = heads[head - 1];
            }
            if (token.getHead() != null) {
                token.setHead(head == index + 1 ? 0 : newIds[head]);
            }
            token.setSpaceAfter(token.getSpaceAfter() || removedIndexes.get(index + 1));
            WRITER.write(token, out);
        }
        tokens.clear().writeBytes(bytes.toByteArray());
    }
}
