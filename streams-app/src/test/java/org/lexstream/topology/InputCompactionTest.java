package org.lexstream.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.InputReplayer;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** A replay of the input topics reaches the state of the lexicon, whether or not Kafka has compacted them. */
class InputCompactionTest {
    private static final byte[] INVALID = "{\"broken\"".getBytes(UTF_8);

    private final SyntheticCorpus corpus = new SyntheticCorpus(1);

    @TempDir
    Path directory;

    private TopologyTestHarness source;
    private InputReplayer replayer;

    @BeforeEach
    void openSource() {
        source = new TopologyTestHarness(directory.resolve("source"), "language=fr", "retention=1y");
        replayer = new InputReplayer(source);
    }

    @AfterEach
    void closeSource() {
        source.close();
    }

    private Document createDocument(int sentenceCount, int year) {
        Document document = SyntheticCorpus.createDocument(corpus.generateSentences(sentenceCount));
        document.setDate(LocalDate.of(year, 3, 1));
        return document;
    }

    /** The replays have no retention, so only the topics can keep an expired document out. */
    private void assertOnSourceAndReplays(java.util.function.Consumer<TopologyTestHarness> assertion) {
        source.runRefresh();
        assertion.accept(source);
        for (boolean isCompacted : new boolean[] {false, true}) {
            try (TopologyTestHarness target =
                    new TopologyTestHarness(directory.resolve("replay-" + isCompacted), "language=fr")) {
                replayer.replayInto(target, isCompacted);
                assertion.accept(target);
            }
        }
    }

    private void assertSentenceCount(long expected) {
        assertOnSourceAndReplays(
                harness -> assertThat(harness.getStatus().receivedSentences()).isEqualTo(expected));
    }

    private void advanceClock() {
        source.runFor(Duration.ofMillis(50));
    }

    @Test
    void lastValidDocumentSurvivesRejectedReplacement() {
        source.send(Topic.SENTENCES, "doc", createDocument(3, 2020));
        source.sendBytes(Topic.SENTENCES, "doc", INVALID);
        assertSentenceCount(3);
    }

    @Test
    void laterVersionReplacesBackup() {
        source.send(Topic.SENTENCES, "doc", createDocument(3, 2020));
        source.sendBytes(Topic.SENTENCES, "doc", INVALID);
        advanceClock();
        source.send(Topic.SENTENCES, "doc", createDocument(5, 2020));
        assertSentenceCount(5);
    }

    @Test
    void withdrawalRemovesTextOfBackup() {
        source.send(Topic.SENTENCES, "doc", createDocument(3, 2020));
        source.sendBytes(Topic.SENTENCES, "doc", INVALID);
        source.send(Topic.SENTENCES, "doc", null);
        assertSentenceCount(0);
        assertThat(replayer.listRecords(Topic.SENTENCES, true)).allMatch(record -> record.value() == null);
    }

    @Test
    void lastValidDefinitionAndDecisionSurviveRejectedReplacements() {
        Decision decision = Decisions.validate(Decisions.of(Action.BLOCK, "navire", null, null));
        source.send(Topic.CURATION, Decisions.createKey(decision), decision);
        source.sendBytes(Topic.CURATION, Decisions.createKey(decision), INVALID);
        for (String key : List.of("kept", "deleted")) {
            source.send(
                    Topic.DEFINITIONS,
                    key,
                    new Definition(key, Pos.NOUN, "un bateau", List.of(), List.of(), List.of(), List.of(), 1));
            source.sendBytes(Topic.DEFINITIONS, key, INVALID);
        }
        source.send(Topic.DEFINITIONS, "deleted", null);
        assertOnSourceAndReplays(harness -> {
            assertThat(harness.getLexicon().findDecisions("")).containsExactly(decision);
            List<String> keys = new ArrayList<>();
            harness.getLexicon().getReplica().getTable(Tables.DEFINITIONS).forEach((key, _) -> keys.add(key));
            assertThat(keys).containsExactly("kept");
        });
    }

    @Test
    void newerVersionSurvivesRetentionTombstoneThatFollowsIt() {
        source.send(Topic.SENTENCES, "doc", createDocument(3, 2018));
        source.send(Topic.SENTENCES, "recent", createDocument(1, 2020));
        source.runRefresh();
        TestRecord<byte[], byte[]> tombstone =
                replayer.listRecords(Topic.SENTENCES, false).getLast();
        assertThat(ControlMessage.of(tombstone.headers())).isInstanceOf(ControlMessage.RetentionTombstone.class);

        // The order in which the topic holds them if the producer writes just before the task does.
        source.send(Topic.SENTENCES, "doc", createDocument(5, 2020));
        source.replayRecord(Topic.SENTENCES, tombstone);
        assertSentenceCount(6);
    }

    @Test
    void expiredDocumentStaysExpiredWithAllItsParts() {
        Document undated = createDocument(2, 2018);
        undated.setDate(null);
        source.send(Topic.SENTENCES, "old", undated);
        source.send(Topic.SENTENCES, "old#2", createDocument(3, 2018));
        source.send(Topic.SENTENCES, "recent", createDocument(1, 2020));
        assertSentenceCount(1);
        assertThat(source.getStatus().expired()).isEqualTo(1);
    }

    @Test
    void supersededPartStaysWithdrawnAfterItsLastPartIsWithdrawn() {
        source.send(Topic.SENTENCES, "doc", createDocument(1, 2020));
        source.send(Topic.SENTENCES, "doc#3", createDocument(4, 2020));
        Document shorter = createDocument(2, 2020);
        shorter.setLastPart(true);
        source.send(Topic.SENTENCES, "doc", shorter);
        source.send(Topic.SENTENCES, "doc", null);
        assertSentenceCount(0);
    }

    @Test
    void keyOfWithdrawnRecordIsDeletedAfterOneWeek() {
        source.send(Topic.SENTENCES, "doc", createDocument(1, 2020));
        source.send(Topic.SENTENCES, "doc", null);
        source.advanceTime(Duration.ofDays(6));
        source.runRefresh();
        assertThat(source.getLexicon().findDocumentParts("doc")).hasSize(1);
        source.advanceTime(Duration.ofDays(2));
        source.runRefresh();
        assertThat(source.getLexicon().findDocumentParts("doc")).isEmpty();
    }

    @Test
    void skippedArticleExpires() {
        String english = "The council said on Monday that it would close two schools before the end of the year.";
        for (int year : new int[] {2018, 2020}) {
            Article article = new Article(english, null, null, null, null, "en", false);
            article.setDate(LocalDate.of(year, 3, 1));
            source.send(Topic.ARTICLES, "article-" + year, article);
        }
        source.send(Topic.SENTENCES, "recent", createDocument(1, 2020));
        source.runRefresh();
        assertThat(source.getStatus().skippedArticles()).isEqualTo(1);
        assertThat(replayer.listRecords(Topic.ARTICLES, true))
                .filteredOn(record -> record.value() != null)
                .hasSize(1);
    }
}
