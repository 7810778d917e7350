package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.io.InputLimits;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.Upos;

class ConllParserTest implements ConllParser.Listener {
    private static final String VALID_CONLLU = """
            # newdoc id = a#1
            # date = 2020-03-31
            # text = Tariffs don't rise.
            1\tTariffs\ttariff\tNOUN\tNNS\t_\t4\tnsubj\t_\t_
            2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
            2\tdo\tdo\tAUX\t_\t_\t4\taux\t_\t_
            3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_
            3.1\tgo\tgo\tVERB\t_\t_\t_\t_\t4:conj\t_
            4\trise\t_\tVERB\t_\t_\t0\troot\t_\tGloss=up|SpaceAfter=No

            """;

    private final List<String> events = new ArrayList<>();
    private final AvroDocumentWriter writer = new AvroDocumentWriter();
    private Provenance lastProvenance = Provenance.UNKNOWN;

    @Override
    public void onDocumentStart(String documentId) {
        events.add("document " + documentId);
    }

    @Override
    public void onSentence(ConllParser.Sentence sentence, Provenance provenance) {
        writer.addSentence(sentence);
        lastProvenance = provenance;
    }

    @Override
    public void onError(long lineNumber, String message) {
        events.add(lineNumber + ": " + message);
    }

    /**
     * Parses, encodes with {@link AvroDocumentWriter} and decodes with Avro's own decoder, which verifies the writer
     * against the schema.
     */
    private Document parseDocument(byte[] bytes) {
        new ConllParser(Map.of("N", Upos.NOUN)).parse(new ByteArrayInputStream(bytes), this);
        return new AvroSerde<>(Document.class).decode(writer.finishRecord(lastProvenance, true));
    }

    private Document parseDocument(String text) {
        return parseDocument(text.getBytes(UTF_8));
    }

    @Test
    void multiwordRangesAndEmptyNodesAreSkipped() {
        List<Token> tokens = List.of(
                new Token("Tariffs", "tariff", "NOUN", "NNS", 4, "nsubj", true),
                new Token("do", "do", "AUX", null, 4, "aux", true),
                new Token("n't", "not", "PART", null, 4, "advmod", true),
                new Token("rise", null, "VERB", null, 0, "root", false));
        assertThat(parseDocument(VALID_CONLLU))
                .isEqualTo(new Document(
                        List.of(new Sentence(tokens, "Tariffs don't rise.")),
                        null,
                        null,
                        LocalDate.of(2020, 3, 31),
                        true));
        assertThat(events).containsExactly("document a#1");
    }

    @Test
    void bomCrlfAndMissingFinalBlankLineAreAccepted() {
        assertThat(parseDocument("\uFEFF" + VALID_CONLLU.strip().replace("\n", "\r\n")))
                .isEqualTo(parseDocument(VALID_CONLLU));
    }

    @Test
    void conllXAcceptsPennAndCustomTags() {
        Document document = parseDocument(
                "1\tdogs\t_\tNN\tNNS\t_\t2\tSUB\n2\tsee\t_\tV\tVBP\t_\t0\tROOT\n3\thund\t_\tN\tXY\t_\t2\tOBJ\n");
        assertThat(document.getSentences().getFirst().getTokens())
                .extracting(Token::getUpos)
                .containsExactly("NOUN", "VERB", "NOUN");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1 a a NOUN _ _ 7 dep _ _; 1: token 1 has head 7",
                "1 a a NOUN _ _ x dep _ _; 1: the head is 'x'",
                "2 a a NOUN _ _ 0 root _ _; 1: the token id is '2'",
                "1; 1: the line has 1 tab-separated column",
                "1 a a NOUN _ _ 0; 1: the line has 7 tab-separated columns",
                "1 a a NOUN; 1: the line has 4 tab-separated columns",
                "1 caf\u00e9 _ NOUN _ _ 0 root _ _; 1: the text is not UTF-8"
            })
    void invalidSentenceIsReportedByLineAndNextSentenceIsParsed(String line, String expectedError) {
        Document document =
                parseDocument((line.replace(' ', '\t') + "\n\n" + VALID_CONLLU).getBytes(StandardCharsets.ISO_8859_1));
        assertThat(document.getSentences()).hasSize(1);
        assertThat(events).hasSize(2).first().asString().startsWith(expectedError);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1\tOars\toar\tNNS\tO\t2\tnsubj\n2\tdip\tdip\tVBP\tO\t0\troot\n",
                "# global.columns = FORM HEAD LEMMA PARSEME:MWE XPOS DEPREL\nOars\t2\toar\t*\tNNS\tnsubj\ndip\t0\tdip\t*\tVBP\troot\n",
                "1\tOars\toar\tNOUN\tNNS\t_\t3\tnsubj\t_\tSpaceAfter=No\n2\t\n\n\t\n\n\tSPACE\t_SP\t_\t1\tdep\t_\t_\n3\tdip\tdip\tVERB\tVBP\t_\t0\troot\t_\t_\n",
                "# text = Oars\n\ndip\n1\t \t \tSPACE\t_SP\t_\t3\tdep\t_\t_\n2\tOars\toar\tNOUN\tNNS\t_\t3\tnsubj\t_\t_\n3\tdip\tdip\tVERB\tVBP\t_\t0\troot\t_\t_\n"
            })
    void outputOfOtherParsersIsReadWithItsTree(String text) {
        assertThat(parseDocument(text).getSentences())
                .singleElement()
                .extracting(Sentence::getTokens)
                .isEqualTo(List.of(
                        new Token("Oars", "oar", "NOUN", "NNS", 2, "nsubj", true),
                        new Token("dip", "dip", "VERB", "VBP", 0, "root", true)));
        assertThat(events).isEmpty();
    }

    @Test
    void filesConcatenatedWithoutABlankLineLoseNoSentence() {
        assertThat(parseDocument(VALID_CONLLU + VALID_CONLLU + "1\tAhoy\t_\tINTJ\t_\t_\t0\troot\t_\t_\n")
                        .getSentences())
                .hasSize(3);
        assertThat(events).containsExactly("document a#1", "document a#1");
    }

    @Test
    void oversizedLineDiscardsOnlyItsSentence() {
        assertThat(parseDocument("x".repeat(3 * InputLimits.MAX_SENTENCE_BYTES) + "\n\n" + VALID_CONLLU)
                        .getSentences())
                .hasSize(1);
        assertThat(events.getFirst()).startsWith("1: the line has over");
    }
}
