package org.lexstream.distributional.counting;

import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** The number of distinct counted sentences and of their tokens, or a signed change in them. */
public record CorpusSize(long sentences, long tokens) {
    public static final CorpusSize EMPTY = new CorpusSize(0, 0);

    public static CorpusSize read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        return new CorpusSize(in.readZigZag(), in.readZigZag());
    }

    public byte[] encode() {
        return new ByteSink().writeZigZag(sentences).writeZigZag(tokens).toArray();
    }

    public CorpusSize plus(CorpusSize other) {
        return new CorpusSize(sentences + other.sentences, tokens + other.tokens);
    }
}
