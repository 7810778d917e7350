package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Change;
import org.lexstream.avro.ChangeKind;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.WordLookup;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.Watermark;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Lists follow their evidence within seconds, and a quiet lexicon becomes exact and then idles. */
class LivenessTest {
    private static final Duration LIVE_DELAY = Duration.ofSeconds(1);
    private static final String NEW_KEY = "blorp|NOUN";

    private final SyntheticCorpus corpus = new SyntheticCorpus(11);
    private TopologyTestHarness harness;

    @BeforeEach
    void createLexicon(@TempDir Path directory) {
        harness = new TopologyTestHarness(directory, "stale.age=20s");
        for (int i = 0; i < 40; i++) {
            harness.send(Topic.SENTENCES, "old" + i, SyntheticCorpus.createDocument(corpus.generateSentences(50)));
        }
        harness.runRefresh();
        harness.runFor(Duration.ofSeconds(5));
        harness.readRecords(Topic.NEIGHBORS);
        harness.readRecords(Topic.CHANGES);
    }

    @AfterEach
    void close() {
        harness.close();
    }

    private void sendDocument(String id, String noun, int sentences) {
        harness.send(
                Topic.SENTENCES, id, SyntheticCorpus.createDocument(corpus.generateSentencesWith(noun, sentences)));
        harness.runFor(LIVE_DELAY);
    }

    @Test
    void wordIsPublishedWhenItCrossesTheThreshold() {
        sendDocument("first", "blorp", 10);
        assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class)).noneMatch(record -> record.key.equals(NEW_KEY));
        assertThat(new WordLookup(harness.getLexicon())
                        .findEntries("Blorps", null)
                        .reason())
                .startsWith("blorp (NOUN) has no list: seen 10 times, needs 11");
        LexiconStatus before = harness.getStatus();

        sendDocument("second", "blorp", 1);

        assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class))
                .anyMatch(record -> record.key.equals(NEW_KEY) && record.value.getFrequency() == 11);
        assertThat(harness.readRecords(Topic.CHANGES, Change.class))
                .anyMatch(record -> record.key.equals(NEW_KEY)
                        && record.value.getKind() == ChangeKind.NEW
                        && !record.value.getBackfill());
        assertThat(harness.getStatus().refreshes()).isEqualTo(before.refreshes());
        assertThat(harness.getStatus().liveRetrainings() - before.liveRetrainings())
                .isBetween(1L, 20L);
    }

    @Test
    void withdrawnWordLeavesEveryListAndItsVersionNeverDecreases() {
        sendDocument("only", "blorp", 40);
        harness.runRefresh();
        assertThat(harness.exportEntries()).contains("{\"lemma\":\"blorp\",\"score\"");
        long version = new WordLookup(harness.getLexicon())
                .findEntries("blorp", null)
                .entries()
                .get(0)
                .getVersion();

        harness.send(Topic.SENTENCES, "only", null);
        harness.runFor(LIVE_DELAY);

        assertThat(harness.readRecords(Topic.NEIGHBORS, Entry.class)).contains(new KeyValue<>(NEW_KEY, null));
        assertThat(harness.exportEntries()).doesNotContain("blorp");
        sendDocument("again", "blorp", 12);
        assertThat(new WordLookup(harness.getLexicon())
                        .findEntries("blorp", null)
                        .entries()
                        .get(0)
                        .getVersion())
                .isGreaterThan(version);
    }

    @Test
    void smallChangeIsPublishedAfterStaleAge() {
        Word frequent = new Word("nounaa", WordClass.NOUN);
        sendDocument("small", "nounaa", 1);
        long counted = harness.getLexicon().getFrequency(frequent);
        assertThat(harness.getLexicon().findProfile(frequent).orElseThrow().frequency())
                .isLessThan(counted);
        long refreshes = harness.getStatus().refreshes();

        harness.runFor(Duration.ofSeconds(22));

        assertThat(harness.getLexicon().findProfile(frequent).orElseThrow().frequency())
                .isEqualTo(counted);
        assertThat(harness.getStatus().refreshes()).isEqualTo(refreshes);
    }

    @Test
    void idleLexiconBecomesExactAndThenWritesNothing() {
        sendDocument("last", "blorp", 12);
        assertThat(harness.getStatus().exact()).isFalse();

        harness.runFor(Duration.ofSeconds(60));

        assertThat(harness.getStatus().exact()).isTrue();
        List<Topic> written =
                List.of(Topic.NEIGHBORS, Topic.CHANGES, Topic.CONTROL, Topic.WORD_STORE, Topic.CONTROL_STORE);
        written.forEach(harness::readRecords);
        harness.advanceTime(Duration.ofHours(1));
        harness.runFor(Duration.ofSeconds(60));
        assertThat(written).allMatch(topic -> harness.readRecords(topic).isEmpty());
    }

    @Test
    void refreshAfterDecisionSkipsMarginalsAndProfiles() {
        long round = harness.getViews().getWatermark(Watermark.CHANGED_MARGINALS, 0);
        long buckets = harness.getViews().getWatermark(Watermark.PROFILE_BUCKETS, 0);
        Decision block = Decisions.validate(Decisions.of(Action.BLOCK, "nounab", null, Pos.NOUN));
        harness.send(Topic.CURATION, Decisions.createKey(block), block);
        harness.runRefresh();

        assertThat(harness.getRefreshStatus().publishedRound()).isGreaterThan(round);
        assertThat(harness.exportEntries()).contains("nounaa").doesNotContain("nounab");
        assertThat(harness.getViews().getWatermark(Watermark.CHANGED_MARGINALS, 0))
                .isEqualTo(round);
        assertThat(harness.getViews().getWatermark(Watermark.PROFILE_BUCKETS, 0))
                .isEqualTo(buckets);

        sendDocument("more", "nounaa", 1);
        harness.runRefresh();
        assertThat(harness.getViews().getWatermark(Watermark.PROFILE_BUCKETS, 0))
                .isGreaterThan(buckets);
    }

    @Test
    void fullRefreshCompletesUnderContinuousInput() {
        long refreshes = harness.getStatus().refreshes();
        for (int i = 0; i < 400 && harness.getStatus().refreshes() == refreshes; i++) {
            harness.send(Topic.SENTENCES, "more" + i, SyntheticCorpus.createDocument(corpus.generateSentences(3)));
            harness.runFor(Duration.ofMillis(50));
        }
        assertThat(harness.getStatus().refreshes()).isGreaterThan(refreshes);
    }
}
