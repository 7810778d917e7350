package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Token;
import org.lexstream.codec.TermDeclarations;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class DeclaredTermsTest {
    /** No pattern matches a term that starts with a determiner. */
    private static final Word TERM = new Word("the nounaa", WordClass.NOUN);

    @TempDir
    Path directory;

    private static long countUses(List<SyntheticCorpus.GeneratedSentence> sentences) {
        return sentences.stream()
                .map(SyntheticCorpus.GeneratedSentence::sentence)
                .distinct()
                .map(sentence ->
                        sentence.getTokens().stream().map(Token::getLemma).collect(Collectors.joining(" ")))
                .mapToLong(lemmas ->
                        Pattern.compile(TERM.lemma()).matcher(lemmas).results().count())
                .sum();
    }

    @Test
    void declaredTermFollowsItsDocumentsAndItsDeclaration() {
        SyntheticCorpus corpus = new SyntheticCorpus(3);
        List<SyntheticCorpus.GeneratedSentence> first = corpus.generateSentences(200);
        List<SyntheticCorpus.GeneratedSentence> second = corpus.generateSentences(100);
        try (TopologyTestHarness harness = new TopologyTestHarness(directory)) {
            harness.send(Topic.SENTENCES, "first", SyntheticCorpus.createDocument(first));
            harness.runRefresh();
            String undeclaredExport = harness.exportEntries();

            harness.send(Topic.SENTENCES, "copy", SyntheticCorpus.createDocument(first));
            harness.send(Topic.SENTENCES, "second", SyntheticCorpus.createDocument(second));
            harness.send(Topic.DEFINITIONS, "term", TermDeclarations.createDeclaration("The nounaa", Pos.NOUN));
            harness.send(Topic.DEFINITIONS, "word", TermDeclarations.createDeclaration("nounab", Pos.NOUN));
            harness.runRefresh();
            Entry entry = harness.getLexicon().findEntry(TERM).orElseThrow();
            assertThat(entry.getFrequency()).isEqualTo(countUses(first) + countUses(second));
            assertThat(entry.getNeighbors().getFirst().getLemma()).contains("nouna");

            harness.send(Topic.SENTENCES, "second", null);
            harness.runRefresh();
            assertThat(harness.getLexicon().findEntry(TERM).orElseThrow().getFrequency())
                    .isEqualTo(countUses(first));

            harness.send(Topic.SENTENCES, "copy", null);
            harness.send(Topic.DEFINITIONS, "term", null);
            harness.send(Topic.DEFINITIONS, "word", null);
            harness.runRefresh();
            assertThat(harness.exportEntries()).isEqualTo(undeclaredExport);
        }
    }
}
