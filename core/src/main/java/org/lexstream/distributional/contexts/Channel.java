package org.lexstream.distributional.contexts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A family of contexts. A context is a kind and a lemma, and the label of a kind is its channel's letter, a colon and
 * a name. Labels are hashed and codes are stored, so neither may change.
 */
public enum Channel {
    /** A dependency and its direction: {@code s:obj>} governs an object, and {@code s:obj<} is an object. */
    SYNTAX(0, 's'),
    /** The token at an offset, such as {@code p:-1}. */
    POSITION(1, 'p'),
    /** A nearby content word on either side. */
    BAG(2, 'b'),
    /** A pseudo-context: the word's own lemma, so that the marginals include its frequency. */
    FREQUENCY(3, 'f'),
    /** Pseudo-contexts for the entry filter: the first and last lemma of a term, and uses inside hyphenated words. */
    STRUCTURE(4, 'm');

    /** Indexed by code. */
    public static final List<Channel> ALL = List.of(values());
    /** The channels that have a cosine, indexed by code. */
    public static final List<Channel> COMPARED = List.of(SYNTAX, POSITION, BAG);

    private final int code;
    private final char letter;

    Channel(int code, char letter) {
        this.code = code;
        this.letter = letter;
    }

    public int getCode() {
        return code;
    }

    /** Returns whether the channel is in {@link #COMPARED}. */
    public boolean isCompared() {
        return code <= BAG.code;
    }

    String formatKind(String name) {
        return letter + ":" + name;
    }

    /** Returns the channel of a kind's label, or null if {@code label} is a tag. */
    static @Nullable Channel fromLabel(String label) {
        for (Channel channel : ALL) {
            if (label.charAt(0) == channel.letter) {
                return channel;
            }
        }
        return null;
    }
}
