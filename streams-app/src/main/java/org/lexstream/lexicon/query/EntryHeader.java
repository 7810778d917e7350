package org.lexstream.lexicon.query;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.lexstream.lemmas.DisplayForms;
import org.lexstream.text.Word;

/** The fields of a stored entry that precede its list, which is most of its bytes. */
record EntryHeader(long frequency, Map<String, Long> formCounts) {
    /** Length of the marker and the schema fingerprint of Avro's single-object encoding. */
    private static final int AVRO_HEADER_BYTES = 10;

    static EntryHeader decode(byte[] entry) {
        Decoder decoder =
                DecoderFactory.get().binaryDecoder(entry, AVRO_HEADER_BYTES, entry.length - AVRO_HEADER_BYTES, null);
        try {
            decoder.skipString();
            decoder.readEnum();
            long frequency = decoder.readLong();
            Map<String, Long> formCounts = new HashMap<>();
            for (long blockSize = decoder.readArrayStart(); blockSize > 0; blockSize = decoder.arrayNext()) {
                for (long index = 0; index < blockSize; index++) {
                    formCounts.put(decoder.readString(), decoder.readLong());
                }
            }
            return new EntryHeader(frequency, formCounts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Suggestion toSuggestion(Word word) {
        return new Suggestion(word.lemma(), word.pos(), frequency, DisplayForms.selectCasing(word, formCounts));
    }
}
