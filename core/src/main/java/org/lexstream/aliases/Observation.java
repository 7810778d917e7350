package org.lexstream.aliases;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.KeyPrefix;
import org.lexstream.text.Word;

/**
 * One observation, of which a lexicon stores the number of documents. All observations that decide the links of one
 * name have the same subject, and therefore the same key prefix.
 *
 * @param subject the {@linkplain Acronyms#toSubject letters of an acronym}, or a name in lower case
 * @param name the subject as written; empty if the observation applies to all its spellings
 * @param other the second name as written; empty if there is none
 */
public record Observation(String subject, EvidenceType type, String name, String other) {
    public static final BinaryCodec<Observation> CODEC =
            BinaryCodec.ofFields((out, evidence) -> evidence.write(out), Observation::read);

    /** Creates an observation on an unordered pair of names. Its subject is the first in alphabetical order. */
    static Observation ofPair(EvidenceType type, String name, String other) {
        String key = Word.normalize(name);
        String otherKey = Word.normalize(other);
        return key.compareTo(otherKey) <= 0
                ? new Observation(key, type, name, other)
                : new Observation(otherKey, type, /* name= */ other, /* other= */ name);
    }

    public static KeyPrefix<Observation> prefixOfSubject(String subject) {
        return new KeyPrefix<>(new ByteSink().writeString(subject).toArray());
    }

    public static Observation read(ByteSource in) {
        return new Observation(in.readString(), EvidenceType.fromCode(in.readByte()), in.readString(), in.readString());
    }

    public ByteSink write(ByteSink out) {
        return out.writeString(subject)
                .writeByte(type.getCode())
                .writeString(name)
                .writeString(other);
    }
}
