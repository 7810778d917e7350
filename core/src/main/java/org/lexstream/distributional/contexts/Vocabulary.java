package org.lexstream.distributional.contexts;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.io.SymbolTable;

/**
 * Assigns indexes to lemmas and labels (context kinds and tags) in order of first use. An index has a meaning only in
 * its own vocabulary, and only makes data smaller: results depend on content hashes such as {@link #getContextHash}. Not
 * thread-safe.
 */
public final class Vocabulary {
    private final SymbolTable lemmas = new SymbolTable();
    private final SymbolTable labels = new SymbolTable();

    /** The channel of each label that {@link #getChannel} has been called for. */
    private @Nullable Channel[] channels = new Channel[0];

    private @Nullable LiteralMapping literalMapping;

    /** Packs the label index {@code kind} and the lemma index {@code lemma} into a context. */
    public static long packContext(int kind, int lemma) {
        return (long) kind << Integer.SIZE | lemma;
    }

    public static int getKind(long context) {
        return (int) (context >>> Integer.SIZE);
    }

    public static int getLemma(long context) {
        return (int) context;
    }

    /** Returns the content hash of a packed context, which is the same in every vocabulary. */
    public long getContextHash(long context) {
        return Hashes.mix(labels.getHash(getKind(context)), lemmas.getHash(getLemma(context)));
    }

    public Channel getChannel(long context) {
        int kind = getKind(context);
        Channel channel = kind < channels.length ? channels[kind] : null;
        return channel == null ? parseChannel(kind) : channel;
    }

    private Channel parseChannel(int kind) {
        if (kind >= channels.length) {
            channels = Arrays.copyOf(channels, 2 * labels.size());
        }
        Channel channel = requireNonNull(Channel.fromLabel(labels.getText(kind)));
        channels[kind] = channel;
        return channel;
    }

    public SymbolTable getLemmas() {
        return lemmas;
    }

    public SymbolTable getLabels() {
        return labels;
    }

    public String getLabel(int label) {
        return labels.getText(label);
    }

    public long getLabelHash(int label) {
        return labels.getHash(label);
    }

    int internLabel(String label) {
        return labels.intern(label);
    }

    /** Returns the mapping from this vocabulary to {@code target}, which gains each symbol when it is first mapped. */
    public SymbolMapping createMappingTo(Vocabulary target) {
        return new SymbolMapping() {
            @Override
            public int mapLemma(int lemma) {
                return target.lemmas.internFrom(lemmas, lemma);
            }

            @Override
            public int mapLabel(int label) {
                return target.labels.internFrom(labels, label);
            }
        };
    }

    /** Returns this vocabulary's one mapping to the symbols of a record. Each use must end with writing them. */
    public LiteralMapping getLiteralMapping() {
        if (literalMapping == null) {
            literalMapping = new LiteralMapping(this);
        }
        return literalMapping;
    }

    /** Consumes the result of {@link LiteralMapping#writeAndClear}. */
    public static Vocabulary read(ByteSource in) {
        Vocabulary vocabulary = new Vocabulary();
        for (SymbolTable symbols : List.of(vocabulary.labels, vocabulary.lemmas)) {
            int count = in.readVarint();
            symbols.ensureCapacity(count);
            for (int i = 0; i < count; i++) {
                symbols.intern(in.readSection());
            }
        }
        return vocabulary;
    }
}
