package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.io.BinaryCodec;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.text.Word;

/** A normalized inflected form, and one word that it is attested for. */
public record FormKey(String form, Word word) {
    static final BinaryCodec<FormKey> CODEC =
            BinaryCodec.of(key -> (key.form + '\0' + Codecs.formatWord(key.word)).getBytes(UTF_8), FormKey::decode);

    /** The prefix of every word of {@code form}. */
    public static KeyPrefix<FormKey> prefixOfForm(String form) {
        return new KeyPrefix<>((form + '\0').getBytes(UTF_8));
    }

    /** Returns the words for which {@code table} attests {@code form}. */
    public static List<Word> findWords(ReadOnlyTable<FormKey, Boolean> table, String form) {
        List<Word> words = new ArrayList<>();
        table.forEach(prefixOfForm(form), (key, _) -> words.add(key.word()));
        return words;
    }

    private static FormKey decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        int separator = text.indexOf('\0');
        return new FormKey(text.substring(0, separator), Codecs.parseWord(text.substring(separator + 1)));
    }
}
