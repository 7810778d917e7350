package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;

/** What a list of alias links is derived from. */
public sealed interface LinkSource {
    BinaryCodec<LinkSource> CODEC = BinaryCodec.ofFields(
            (out, source) -> {
                switch (source) {
                    case Subject(String subject) -> out.writeByte(0).writeString(subject);
                    case Term(long wordId) -> out.writeByte(1).writeLong(wordId);
                }
            },
            in -> in.readByte() == 0 ? new Subject(in.readString()) : new Term(in.readLong()));

    /** The observations with this subject. */
    record Subject(String subject) implements LinkSource {}

    /** The profile and the neighbors of this word. */
    record Term(long wordId) implements LinkSource {}
}
