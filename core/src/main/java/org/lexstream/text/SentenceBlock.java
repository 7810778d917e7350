package org.lexstream.text;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * An immutable view of encoded sentences that share one table of token types and one of dependency labels, at about 9
 * bytes per token. Sentences are sent between processors and stored in this format. All numbers are varints.
 *
 * <pre>
 * block    = count type* count label* count sentence*     (a type or a label is a section)
 * sentence = hash:16 length section(token*)
 * token    = type head label*2+noSpaceAfter               (head 0: the root, or no tree)
 * </pre>
 */
public final class SentenceBlock {
    public static final SentenceBlock EMPTY = new SentenceBlock(new ByteSource(new byte[3]));

    private static final int HASH_BYTES = 16;

    private final byte[] data;
    private final int start;
    private final int[] typeOffsets;
    private final int[] labelOffsets;
    private final int[] sentenceOffsets;

    /** Receives the tokens of a sentence in order. {@code typeIndex} and {@code labelIndex} refer to the block's tables. */
    public interface TokenVisitor {
        void visitToken(int typeIndex, int head, int labelIndex, boolean spaceAfter);
    }

    /** Consumes one block from {@code in}, and keeps a reference to its backing array. */
    public SentenceBlock(ByteSource in) {
        data = in.array();
        start = in.position();
        typeOffsets = readSectionOffsets(in);
        labelOffsets = readSectionOffsets(in);
        sentenceOffsets = new int[in.readVarint() + 1];
        for (int i = 0; i < size(); i++) {
            sentenceOffsets[i] = in.skip(HASH_BYTES);
            in.readVarint(); // token count
            in.skip(in.readVarint());
        }
        sentenceOffsets[size()] = in.position();
    }

    private static int[] readSectionOffsets(ByteSource in) {
        int[] offsets = new int[in.readVarint()];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = in.position();
            in.skip(in.readVarint());
        }
        return offsets;
    }

    /** Returns the number of sentences. */
    public int size() {
        return sentenceOffsets.length - 1;
    }

    public int getTypeCount() {
        return typeOffsets.length;
    }

    /** Returns the encoded {@link TokenType} at {@code typeIndex}. */
    public ByteSource getType(int typeIndex) {
        return createCursor(typeOffsets[typeIndex]).readSection();
    }

    public int getLabelCount() {
        return labelOffsets.length;
    }

    public ByteSource getLabel(int labelIndex) {
        return createCursor(labelOffsets[labelIndex]).readSection();
    }

    /** Returns the 128-bit hash of a sentence's tokens and their annotation. */
    public ByteSource getSentenceHash(int sentenceIndex) {
        return createCursor(sentenceOffsets[sentenceIndex]).readSlice(HASH_BYTES);
    }

    /** Returns the first 64 bits of {@link #getSentenceHash}. */
    public long getSentenceId(int sentenceIndex) {
        return createCursor(sentenceOffsets[sentenceIndex]).readLong();
    }

    /** Returns the number of tokens in a sentence. */
    public int getSentenceLength(int sentenceIndex) {
        return createCursor(sentenceOffsets[sentenceIndex] + HASH_BYTES).readVarint();
    }

    public long countTokens() {
        long tokenCount = 0;
        for (int i = 0; i < size(); i++) {
            tokenCount += getSentenceLength(i);
        }
        return tokenCount;
    }

    public void visitTokens(int sentenceIndex, TokenVisitor visitor) {
        ByteSource in = createCursor(sentenceOffsets[sentenceIndex] + HASH_BYTES);
        int length = in.readVarint();
        in.readVarint(); // section length
        for (int i = 0; i < length; i++) {
            int type = in.readVarint();
            int head = in.readVarint();
            int labelAndSpace = in.readVarint();
            visitor.visitToken(type, head, labelAndSpace >>> 1, (labelAndSpace & 1) == 0);
        }
    }

    /** Reconstructs a sentence's text from its forms and space flags. */
    public String joinForms(int sentenceIndex) {
        StringBuilder text = new StringBuilder();
        visitTokens(
                sentenceIndex,
                (type, _, _, space) ->
                        text.append(TokenType.read(getType(type)).form()).append(space ? " " : ""));
        return text.toString().strip();
    }

    public ByteSource getBytes() {
        return new ByteSource(data, start, sentenceOffsets[size()]);
    }

    /** Returns a block of the sentences at the distinct, ascending {@code sentenceIndexes}. */
    public SentenceBlock select(IntList sentenceIndexes) {
        if (sentenceIndexes.size() == size()) {
            return this;
        }
        ByteSink out = new ByteSink();
        writeSubset(sentenceIndexes, out);
        return new SentenceBlock(new ByteSource(out.array()));
    }

    /** Writes a block of the sentences at the distinct, ascending {@code sentenceIndexes}, omitting unused types. */
    public void writeSubset(IntList sentenceIndexes, ByteSink out) {
        if (sentenceIndexes.size() == size()) {
            out.writeBytes(getBytes());
            return;
        }
        SentenceBlockWriter writer = new SentenceBlockWriter();
        int[] newTypeIndexes = new int[getTypeCount()];
        Arrays.fill(newTypeIndexes, -1);
        for (int label = 0; label < getLabelCount(); label++) {
            writer.addLabel(getLabel(label));
        }
        for (int i = 0; i < sentenceIndexes.size(); i++) {
            int sentence = sentenceIndexes.getInt(i);
            visitTokens(sentence, (type, head, label, space) -> {
                if (newTypeIndexes[type] < 0) {
                    newTypeIndexes[type] = writer.addType(getType(type));
                }
                writer.addToken(newTypeIndexes[type], head, label, space);
            });
            ByteSource hash = getSentenceHash(sentence);
            writer.endSentence(hash.readLong(), hash.readLong());
        }
        writer.writeTo(out);
    }

    private ByteSource createCursor(int position) {
        return new ByteSource(data, position, data.length);
    }
}
