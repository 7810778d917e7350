package org.lexstream.concordance.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.text.WordClass;

/**
 * The lemma that one key of a segment stands for.
 *
 * @param pos null unless the token is a content word
 */
public record DictionaryEntry(String lemma, @Nullable WordClass pos) {
    static DictionaryEntry read(ByteSource in) {
        int code = in.readByte();
        return new DictionaryEntry(in.decodeRemaining(), code == 0 ? null : WordClass.fromCode(code - 1));
    }

    ByteSource encode() {
        ByteSink out = new ByteSink().writeByte(pos == null ? 0 : pos.getCode() + 1);
        return new ByteSource(out.writeBytes(lemma.getBytes(UTF_8)).toArray());
    }
}
