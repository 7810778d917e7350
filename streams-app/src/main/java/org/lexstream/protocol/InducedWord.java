package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.text.Word;

/** A word, and its frequency when its senses were last induced. */
public record InducedWord(Word word, long frequency) {
    static final BinaryCodec<InducedWord> CODEC = BinaryCodec.ofFields(
            (out, induced) -> out.writeString(Codecs.formatWord(induced.word)).writeVarint(induced.frequency),
            in -> new InducedWord(Codecs.parseWord(in.readString()), in.readVarlong()));
}
