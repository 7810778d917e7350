package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.lexstream.concordance.index.DictionaryEntry;

/** The dated documents of a lexicon. */
public interface DocumentArchive {
    /** Reads sentences as token codes. Not thread-safe. */
    interface SentenceDecoder {
        /** Replaces the content of {@code codes} with one code for each token of the sentence. */
        void decodeSentence(DatedDocument document, int sentence, IntArrayList codes);
    }

    /** Returns the documents by date, and then by id. */
    List<DatedDocument> getDocuments();

    SentenceDecoder createDecoder(ToIntFunction<DictionaryEntry> coder);

    /** Returns the text of a sentence; empty if it was withdrawn after the query started. */
    String readText(DatedDocument document, int sentence);
}
