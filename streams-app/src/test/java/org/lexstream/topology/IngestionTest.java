package org.lexstream.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.avro.Rejection;
import org.lexstream.lexicon.query.ExampleFinder;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.JsonSerde;
import org.lexstream.serde.Keys;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Each record counts once, and a bad one goes to rejected while the stream goes on. */
class IngestionTest {
    private final SyntheticCorpus corpus = new SyntheticCorpus(3);
    private TopologyTestHarness harness;

    @BeforeEach
    void open(@TempDir Path directory) {
        harness = new TopologyTestHarness(directory);
    }

    @AfterEach
    void close() {
        harness.close();
    }

    private List<String> reasons() {
        return harness.readRecords(Topic.REJECTED, Rejection.class).stream()
                .map(record -> record.value.getReason())
                .toList();
    }

    @Test
    void withdrawalSupersedesCopyOfRejectedRecordOnce() {
        harness.sendBytes(Topic.SENTENCES, "bad", "confidential text".getBytes(UTF_8));
        harness.sendBytes(Topic.SENTENCES, "other", "other text".getBytes(UTF_8));
        for (String key : List.of("bad", "bad", "unknown")) {
            harness.sendBytes(Topic.SENTENCES, key, null);
        }

        assertThat(harness.readRecords(Topic.REJECTED, Rejection.class))
                .extracting(record -> record.key + '=' + UTF_8.decode(record.value.getValue()))
                .containsExactly("bad=confidential text", "other=other text", "bad=");
    }

    @Test
    void erasureOfRejectedRecordsKeepsValidVersion() {
        harness.send(Topic.SENTENCES, "key", SyntheticCorpus.createDocument(corpus.generateSentences(2)));
        harness.sendBytes(Topic.SENTENCES, "key", "confidential text".getBytes(UTF_8));
        Headers erasure = new ControlMessage.RetentionTombstone(0, RefreshStatus.NO_DAY).toHeaders();
        harness.replayRecord(
                Topic.SENTENCES, new TestRecord<byte[], byte[]>("key".getBytes(UTF_8), null, erasure, Instant.now()));
        harness.runRefresh();

        assertThat(reasons()).hasSize(2).last().asString().startsWith("withdrawn:");
        assertThat(harness.getStatus().documents()).isEqualTo(1);
    }

    @Test
    void undecodableRecordIsRejectedWithReason() {
        byte[] good =
                new AvroSerde<>(Document.class).encode(SyntheticCorpus.createDocument(corpus.generateSentences(2)));
        harness.sendBytes(Topic.SENTENCES, "cut", Arrays.copyOf(good, good.length / 2));
        harness.sendBytes(
                Topic.SENTENCES, "json", "{\"sentences\": [{\"tokens\": [{\"form\": \"a\"}]}]}".getBytes(UTF_8));
        harness.sendBytes(Topic.SENTENCES, "prose", "Plain words.".getBytes(UTF_8));
        harness.sendBytes(Topic.SENTENCES, null, good);
        harness.sendBytes(Topic.SENTENCES, "good", good);
        harness.runRefresh();

        assertThat(reasons())
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("truncated"),
                        reason -> assertThat(reason).isEqualTo("Document.sentences[0].tokens[0].upos is missing"),
                        reason -> assertThat(reason).contains("line 1: the line has 1 tab-separated column"),
                        reason -> assertThat(reason).contains("no key"));
        assertThat(harness.getStatus())
                .extracting(LexiconStatus::rejected, LexiconStatus::documents, LexiconStatus::sentences)
                .containsExactly(4L, 1L, 2L);
    }

    @Test
    void invalidSentenceIsRejectedAndOtherSentencesAreCounted() {
        Document document = SyntheticCorpus.createDocument(corpus.generateSentences(3));
        document.getSentences().get(1).getTokens().get(0).setHead(99);
        harness.send(Topic.SENTENCES, "doc", document);
        harness.runRefresh();

        assertThat(reasons()).singleElement().asString().contains("sentence 2: token 1 has head 99");
        assertThat(harness.getStatus().sentences()).isEqualTo(2);
    }

    @Test
    void avroJsonAndConlluDecodeToEqualSentences() {
        List<SyntheticCorpus.GeneratedSentence> sentences = corpus.generateSentences(5);
        harness.send(Topic.SENTENCES, "avro", SyntheticCorpus.createDocument(sentences));
        harness.sendBytes(
                Topic.SENTENCES,
                "json",
                new JsonSerde<>(Document.class).encode(SyntheticCorpus.createDocument(sentences)));
        harness.sendBytes(
                Topic.SENTENCES,
                "conllu",
                SyntheticCorpus.toConllu(null, sentences).getBytes(UTF_8));
        harness.runRefresh();

        assertThat(harness.getStatus())
                .extracting(LexiconStatus::documents, LexiconStatus::receivedSentences, LexiconStatus::sentences)
                .containsExactly(3L, 15L, 5L);
    }

    @Test
    void labelOfHeadlessTokenLeavesNoCountsAfterWithdrawal() {
        String conllu = """
                1 in in ADP _ _ 2 case _ _
                2 nounaa nounaa NOUN _ _ 0 %s _ _
                3 verbaa verbaa VERB _ _ 2 acl _ _
                """.replace(' ', '\t');
        harness.send(Topic.SENTENCES, "rest", SyntheticCorpus.createDocument(corpus.generateSentences(300)));
        harness.runRefresh();
        String expected = harness.exportEntries();
        harness.sendBytes(Topic.SENTENCES, "first", conllu.formatted("root").getBytes(UTF_8));
        harness.sendBytes(Topic.SENTENCES, "second", conllu.formatted("obl").getBytes(UTF_8));
        harness.send(Topic.SENTENCES, "first", null);
        harness.send(Topic.SENTENCES, "second", null);
        harness.runRefresh();
        assertThat(harness.exportEntries()).isEqualTo(expected);
    }

    @Test
    void shorterVersionWithdrawsTrailingParts() {
        for (int part = 1; part <= 3; part++) {
            harness.send(
                    Topic.SENTENCES,
                    Keys.part("long", part),
                    SyntheticCorpus.createDocument(corpus.generateSentences(4)));
        }
        Document shorter = SyntheticCorpus.createDocument(corpus.generateSentences(1));
        shorter.setLastPart(true);
        harness.send(Topic.SENTENCES, "long", shorter);
        harness.runRefresh();

        assertThat(harness.getStatus())
                .extracting(LexiconStatus::documents, LexiconStatus::sentences, LexiconStatus::replaced)
                .containsExactly(1L, 1L, 1L);
    }

    @Test
    void exampleCitesDuplicateAfterItsDocumentIsWithdrawn() {
        Document wireCopy = SyntheticCorpus.createDocument(corpus.generateSentencesWith("blorp", 12));
        harness.send(Topic.SENTENCES, "rest", SyntheticCorpus.createDocument(corpus.generateSentences(300)));
        harness.send(Topic.SENTENCES, "first", wireCopy);
        harness.send(Topic.SENTENCES, "second", wireCopy);
        harness.send(Topic.SENTENCES, "first", null);
        harness.runRefresh();

        assertThat(new ExampleFinder(harness.getLexicon()).findExamples(new Word("blorp", WordClass.NOUN), 20))
                .hasSize(12)
                .allMatch(example -> example.document().equals("second")
                        && example.text().contains("blorp")
                        && "2020-03-01".equals(example.date()));
    }
}
