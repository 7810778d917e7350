package org.lexstream.concordance.index;

import java.util.List;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * What a collocate is to a word: a dependency in a sentence that has a tree, and a position in any other.
 *
 * @param preposition the lemma of the preposition between the two; empty if there is none
 */
public record Relation(Role role, String preposition) {
    /** The role of the collocate. Ordinals are stored. */
    public enum Role {
        OBJECT("object", "its objects"),
        OBJECT_OF("object-of", "verbs with it as object"),
        SUBJECT("subject", "its subjects"),
        SUBJECT_OF("subject-of", "said of it, as subject"),
        MODIFIER("modifier", "its modifiers"),
        MODIFIES("modifies", "words that it modifies"),
        POSSESSOR("possessor", "its possessors"),
        POSSESSOR_OF("possessor-of", "what it has"),
        COMPLEMENT("complement", "its complements"),
        COMPLEMENT_OF("complement-of", "words with it as complement"),
        COORDINATION("and-or", "joined by and/or"),
        PARTICLE("particle", "its particles"),
        PREPOSITION_AFTER("", "___ %s ..."),
        PREPOSITION_BEFORE("", "... %s ___"),
        NOUN_BEFORE("noun-before", "nouns before it"),
        NOUN_AFTER("noun-after", "nouns after it"),
        VERB_BEFORE("verb-before", "verbs before it"),
        VERB_AFTER("verb-after", "verbs after it"),
        ADJECTIVE_BEFORE("adjective-before", "adjectives before it"),
        ADJECTIVE_AFTER("adjective-after", "adjectives after it"),
        ADVERB_BEFORE("adverb-before", "adverbs before it"),
        ADVERB_AFTER("adverb-after", "adverbs after it");

        private static final List<Role> ALL = List.of(values());

        private final String name;
        private final String label;

        Role(String name, String label) {
            this.name = name;
            this.label = label;
        }
    }

    public static Relation of(Role role) {
        return new Relation(role, "");
    }

    static Relation read(ByteSource in) {
        return new Relation(Role.ALL.get(in.readByte()), in.readString());
    }

    void write(ByteSink out) {
        out.writeByte(role.ordinal()).writeString(preposition);
    }

    /** Returns the identifier in queries and results, such as {@code object-of} or {@code prep-on}. */
    public String getName() {
        return switch (role) {
            case PREPOSITION_AFTER -> "prep-" + preposition;
            case PREPOSITION_BEFORE -> "prep-" + preposition + "-of";
            default -> role.name;
        };
    }

    /** Returns a heading for readers. */
    public String getLabel() {
        return role.label.formatted(preposition);
    }

    /** Throws {@link BadInputException} unless {@code name} has the form of a result of {@link #getName}. */
    public static void checkName(String name) {
        List<String> names = Role.ALL.stream()
                .map(role -> role.name)
                .filter(fixed -> !fixed.isEmpty())
                .toList();
        if (!names.contains(name) && !name.matches("prep-.+")) {
            throw new BadInputException(
                    "'%.60s' is not a relation; expected prep-PREPOSITION, prep-PREPOSITION-of or one of %s"
                            .formatted(name, String.join(", ", names)));
        }
    }
}
