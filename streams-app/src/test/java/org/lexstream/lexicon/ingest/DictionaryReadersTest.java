package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Definition;
import org.lexstream.io.DelimitedTextReader;

class DictionaryReadersTest implements DefinitionSink {
    private final Map<String, Definition> senses = new LinkedHashMap<>();
    private final List<String> errors = new ArrayList<>();

    @Override
    public void accept(long lineNumber, String senseId, Definition definition) {
        senses.put(senseId, definition);
    }

    @Override
    public void reject(long lineNumber, String message) {
        errors.add("line " + lineNumber + ": " + message);
    }

    private void readTable(byte[] bytes) throws IOException {
        GlossaryTableReader.read(new DelimitedTextReader(new ByteArrayInputStream(bytes), null, ""), this);
    }

    private void readWiktextract(String text) throws IOException {
        WiktextractReader.read(new StringReader(text), "fr", this);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "thé\tNOUN\tboisson, chaude\n",
                "word\tclass\tdefinition\nthé\tnom\tboisson, chaude",
                "\uFEFFGlossaire;;\r\n;;\r\nClass;Word;Definition\r\nn.;thé ;boisson, chaude\r\n;;\r\n",
                "# notes, and more, here\nthé,noun,\"boisson,\nchaude\"\n"
            })
    void tableVariantsProduceSameDefinition(String text) throws IOException {
        readTable(text.getBytes(UTF_8));

        assertThat(errors).isEmpty();
        assertThat(senses).containsOnlyKeys("glossary:thé|NOUN|1");
        assertThat(senses.values()).extracting(Definition::getGloss).containsExactly("boisson, chaude");
    }

    @Test
    void invalidRowIsRejectedByLineAndOtherRowsAreRead() throws IOException {
        readTable("a,NOUN,one\n\nb,THING,two\nc,NOUN,\nd,NOUN,four, five\na,NOUN,six\n".getBytes(UTF_8));

        assertThat(senses).containsOnlyKeys("glossary:a|NOUN|1", "glossary:a|NOUN|2");
        assertThat(errors)
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("line 3: the class \"THING\""),
                        error -> assertThat(error).isEqualTo("line 4: the definition is empty"),
                        error -> assertThat(error).startsWith("line 5: more cells"));
    }

    @Test
    void undecodableRowAndRowsBetweenStrayQuotesAreReported() throws IOException {
        readTable("thé\tNOUN\tboisson\noar\tNOUN\t\"a pole\nkeel\tNOUN\t9\" deep\n#sail\tNOUN\ta tag\n"
                .getBytes(ISO_8859_1));

        assertThat(senses).containsOnlyKeys("glossary:#sail|NOUN|1");
        assertThat(errors)
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("line 1: the text is not UTF-8"),
                        error -> assertThat(error).startsWith("line 2: a quote is not closed until line 3"));
    }

    @Test
    void headerMayUseOtherNamesAndOmitTheDefinition() throws IOException {
        readTable("Term,Part of speech,Opposite\nebb,verb,flow\n".getBytes(UTF_8));

        assertThat(senses.get("glossary:ebb|VERB|1"))
                .returns("", Definition::getGloss)
                .returns(List.of("flow"), Definition::getAntonyms);
        assertThatThrownBy(() -> readTable("word,meaning\nebb,to recede\n".getBytes(UTF_8)))
                .hasMessage("line 1: the header lacks the column class");
    }

    @Test
    void tableWithoutHeaderIsAGlossaryEvenIfAWordNamesAColumn() {
        assertThat(new IngestFixture().ingest("a.csv", "text,noun,written words\nword,noun,a unit\n").definitions)
                .hasSize(2);
    }

    @Test
    void wiktextractLinkGoesToTheSenseOfItsLabelOrToNone() throws IOException {
        readWiktextract("""
        {"word":"quille","pos":"noun","senses":[{"glosses":["Pièce sous un navire."]},\
        {"glosses":["Jambe humaine."],"tags":["vulgar"]}],"synonyms":[{"word":"guibolle","sense":"jambe"},\
        {"word":"carène","sense":"pièce du navire"},{"word":"libération","sense":"fin du service"},{"word":"patte"}]}
        """);

        assertThat(senses.values())
                .map(Definition::getSynonyms)
                .containsExactly(List.of("carène"), List.of("guibolle"));
    }

    @Test
    void unterminatedQuoteIsRejected() {
        assertThatThrownBy(() -> readTable("a\tNOUN\tone\nb\tNOUN\t\"two\nc\tNOUN\tthree\n".getBytes(UTF_8)))
                .hasMessage("line 2: a quote is opened and never closed");
    }

    @Test
    void wiktextractLinksAreAssignedBySenseIndex() throws IOException {
        readWiktextract("""
                {"word":"frais","pos":"adj","lang_code":"fr","senses":[{"glosses":["Un peu froid."]},\
                {"glosses":["Récent :","Juste cuit."],"tags":["rare"]}],"antonyms":[{"word":"rassis","sense_index":2}],\
                "synonyms":[{"word":"frisquet","sense_index":1},{"word":"caillant","sense":"froid","tags":["vulgar"]}]}
                {"word":"fraîche","pos":"adj","lang_code":"fr","senses":[{"glosses":["Féminin."],"form_of":[{"word":"frais"}]}]}

                {"word":"fresh","pos":"adj","lang_code":"en","senses":[{"glosses":["Frais."]}]}
                {"word":"frais","pos":
                {"word":"frais","pos":"adj","lang_code":"fr","senses":[{"glosses":["Reposé."]}]}
                """);

        assertThat(senses)
                .containsOnlyKeys(List.of(1, 2, 3).stream()
                        .map(n -> "wiktionary:frais|ADJ|" + n)
                        .toList());
        assertThat(senses.get("wiktionary:frais|ADJ|1"))
                .returns(List.of("frisquet"), Definition::getSynonyms)
                .returns(List.of("caillant"), Definition::getLinks)
                .returns(List.of(), Definition::getAntonyms);
        assertThat(senses.get("wiktionary:frais|ADJ|2"))
                .returns("Juste cuit.", Definition::getGloss)
                .returns(List.of("rassis"), Definition::getAntonyms)
                .returns(List.of("rare"), Definition::getTags);
        assertThat(errors).singleElement().asString().startsWith("line 5: expected one JSON object");
    }

    @Test
    void dictionaryInAnotherLanguageIsRejected() {
        assertThatThrownBy(() -> readWiktextract("{\"word\":\"fresh\",\"pos\":\"adj\",\"lang_code\":\"en\"}"))
                .hasMessage("the dictionary's language is en, but the lexicon's language is fr");
    }
}
