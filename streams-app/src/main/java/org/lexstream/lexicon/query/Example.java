package org.lexstream.lexicon.query;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.MarkedSentence;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.serde.Keys;

/**
 * A sentence with its provenance.
 *
 * @param document the document id
 * @param date the document date in ISO 8601
 * @param marks where {@code text} has the word that it is an example of
 */
public record Example(
        String text,
        String document,
        @Nullable String date,
        @Nullable String source,
        @Nullable String url,
        List<Mark> marks) {

    /** A range of UTF-16 code units, as Java and JavaScript index strings. {@code end} is exclusive. */
    public record Mark(int start, int end) {}

    /** Returns the sentence of {@code occurrence} with one mark; empty if it was withdrawn since the query started. */
    static Optional<Example> read(SentenceReader reader, Occurrence occurrence) {
        return read(reader, occurrence.toCitation());
    }

    /** Returns the sentence of {@code citation} with one mark; empty if it was withdrawn. */
    static Optional<Example> read(SentenceReader reader, Citation citation) {
        return reader.findDocument(citation).map(part -> {
            MarkedSentence sentence =
                    MarkedSentence.of(part, citation.sentenceIndex(), citation.start(), citation.end());
            return new Example(
                    sentence.text(),
                    Keys.document(citation.recordKey()),
                    Objects.toString(part.provenance().date(), null),
                    part.provenance().source(),
                    part.provenance().url(),
                    List.of(new Mark(sentence.start(), sentence.end())));
        });
    }

    /** Returns the text with each marked range in square brackets. */
    public String formatMarkedText() {
        StringBuilder marked = new StringBuilder(text);
        marks.reversed().forEach(mark -> marked.insert(mark.end, ']').insert(mark.start, '['));
        return marked.toString();
    }
}
