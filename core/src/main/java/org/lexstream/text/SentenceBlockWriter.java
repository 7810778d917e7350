package org.lexstream.text;

import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** Builds one {@link SentenceBlock}. The {@code add} methods for types and labels return the index of the new item. */
public final class SentenceBlockWriter {
    private final ByteSink types = new ByteSink();
    private final ByteSink labels = new ByteSink();
    private final ByteSink sentences = new ByteSink();
    private final ByteSink tokens = new ByteSink();
    private int typeCount;
    private int labelCount;
    private int sentenceCount;
    private int tokenCount;

    public int addType(ByteSource type) {
        types.writeSection(type);
        return typeCount++;
    }

    public int addLabel(ByteSource label) {
        labels.writeSection(label);
        return labelCount++;
    }

    public void addToken(int type, int head, int label, boolean spaceAfter) {
        tokens.writeVarint(type).writeVarint(head).writeVarint(2L * label + (spaceAfter ? 0 : 1));
        tokenCount++;
    }

    public void endSentence(long hashHigh, long hashLow) {
        sentences.writeLong(hashHigh).writeLong(hashLow).writeVarint(tokenCount).writeSection(tokens);
        sentenceCount++;
        tokens.clear();
        tokenCount = 0;
    }

    public ByteSink writeTo(ByteSink out) {
        return out.writeVarint(typeCount)
                .writeBytes(types)
                .writeVarint(labelCount)
                .writeBytes(labels)
                .writeVarint(sentenceCount)
                .writeBytes(sentences);
    }
}
