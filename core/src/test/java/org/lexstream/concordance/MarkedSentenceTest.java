package org.lexstream.concordance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.text.StoredDocument;

class MarkedSentenceTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a tax on a tax | A  tax on a tax | 4 | A tax on a [tax]",
                "prix de le pain de mie | prix du pain de mie | 3 | prix du [pain] de mie",
                "prix de le pain | prix du pain | 1 | prix [de] le pain",
                "😀 do n't go | 😀 don't go | 3 | 😀 don't [go]",
                "the cat | Something else entirely | 1 | the [cat]"
            })
    void marksTheTokenInTheProducersTextOrElseInTheJoinedForms(String forms, String text, int token, String expected) {
        StoredDocument document = new StoredDocument(
                new StoredDocument.RecordVersion(0, 0),
                false,
                StoredDocument.Provenance.UNKNOWN,
                TestSentences.parseBlock(
                        List.of((forms + " ").replace(" ", "/X ").strip())),
                new ByteSource(new ByteSink().writeString(text).toArray()));
        MarkedSentence marked = MarkedSentence.of(document, 0, token, token + 1);
        assertThat(new StringBuilder(marked.text()).insert(marked.end(), ']').insert(marked.start(), '['))
                .hasToString(expected);
    }
}
