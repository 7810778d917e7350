package org.lexstream.distributional.classifier;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.lexstream.distributional.contexts.Channel;

/** The groups of context kinds for which a {@link ProfileClassifier} reports separate margins. */
public enum ContextFamily {
    COORDINATED(Channel.SYNTAX, "conj"),
    SUBJECT_OF(Channel.SYNTAX, "nsubj<"),
    HAS_SUBJECT(Channel.SYNTAX, "nsubj>"),
    OBJECT_OF(Channel.SYNTAX, "obj<"),
    HAS_OBJECT(Channel.SYNTAX, "obj>"),
    ADJECTIVE_OF(Channel.SYNTAX, "amod<"),
    HAS_ADJECTIVE(Channel.SYNTAX, "amod>"),
    COMPOUND_OF(Channel.SYNTAX, "compound<"),
    HAS_COMPOUND(Channel.SYNTAX, "compound>"),
    PREPOSITIONAL_OBJECT_OF(Channel.SYNTAX, "prep_.*<"),
    HAS_PREPOSITIONAL_OBJECT(Channel.SYNTAX, "prep_.*>"),
    HAS_ADVERB(Channel.SYNTAX, "advmod>"),
    OTHER_RELATION(Channel.SYNTAX, ".*"),
    PREVIOUS_TOKEN(Channel.POSITION, "-1"),
    NEXT_TOKEN(Channel.POSITION, "\\+1"),
    FURTHER_LEFT(Channel.POSITION, "-.*"),
    FURTHER_RIGHT(Channel.POSITION, ".*"),
    NEARBY_WORD(Channel.BAG, ".*");

    public static final List<ContextFamily> ALL = List.of(values());

    private static final int MAX_CACHED_LABELS = 10_000;
    private static final Map<String, Byte> INDEXES_BY_LABEL = new ConcurrentHashMap<>();

    private final Channel channel;
    private final Pattern labelPattern;

    ContextFamily(Channel channel, String namePattern) {
        this.channel = channel;
        labelPattern = Pattern.compile(".:" + namePattern, Pattern.DOTALL);
    }

    /** Returns the index in {@link #ALL} of the first family of {@code channel} that has the kind {@code label}. */
    public static byte findIndex(Channel channel, String label) {
        Byte index = INDEXES_BY_LABEL.get(label);
        if (index == null) {
            index = (byte) ALL.indexOf(ALL.stream()
                    .filter(family -> family.channel == channel
                            && family.labelPattern.matcher(label).matches())
                    .findFirst()
                    .orElseThrow());
            if (INDEXES_BY_LABEL.size() < MAX_CACHED_LABELS) {
                INDEXES_BY_LABEL.put(label, index);
            }
        }
        return index;
    }
}
