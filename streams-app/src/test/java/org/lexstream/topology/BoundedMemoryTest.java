package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.config.Settings;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The heap follows the entries in force, and not the vocabulary. */
class BoundedMemoryTest {
    private static final int SENTENCES_PER_DOCUMENT = 200;
    private static final int TOKENS_PER_SENTENCE = 10;

    private final SyntheticCorpus corpus = new SyntheticCorpus(5);

    /** Returns a document of plural nouns that occur nowhere else. */
    private static Document createUniqueDocument(int number) {
        Random random = new Random(number);
        List<Sentence> sentences = Stream.generate(() -> new Sentence(
                        Stream.generate(() -> createRandomNoun(random))
                                .limit(TOKENS_PER_SENTENCE)
                                .toList(),
                        null))
                .limit(SENTENCES_PER_DOCUMENT)
                .toList();
        return new Document(sentences, null, null, null, false);
    }

    private static Token createRandomNoun(Random random) {
        String lemma = random.ints(12, 'a', 'r').mapToObj(Character::toString).collect(Collectors.joining());
        return new Token(lemma + "s", lemma, "NOUN", "NNS", null, null, true);
    }

    private static long measureLiveHeapBytes(TopologyTestHarness harness) {
        // The test driver keeps every record until it is read.
        Stream.of(Topic.values()).forEach(harness::readRecords);
        System.gc();
        // The current usage would include the allocation buffers that threads take right after the collection.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static int countIndexedWords(ReplicaViews views) {
        try (IndexReader reader = views.getIndex().openReader()) {
            return reader.getWords().size();
        }
    }

    @Test
    void rareWordsStayOffTheHeapAndLeaveWithTheirDocuments(@TempDir Path directory) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "refresh.share=1000")) {
            harness.send(Topic.SENTENCES, "text", SyntheticCorpus.createDocument(corpus.generateSentences(600)));
            harness.runRefresh();
            long initialBytes = measureLiveHeapBytes(harness);
            Token token = createUniqueDocument(0)
                    .getSentences()
                    .getFirst()
                    .getTokens()
                    .getFirst();
            Word word = new Word(token.getLemma(), WordClass.NOUN);
            FormKey form = new FormKey(token.getForm(), word);
            ReadOnlyTable<FormKey, Boolean> forms =
                    harness.getLexicon().getReplica().getTable(Tables.FORMS);

            IntStream.range(0, 15)
                    .forEach(number -> harness.send(Topic.SENTENCES, "unique" + number, createUniqueDocument(number)));
            harness.runRefresh();

            // 30,000 lemmas and as many terms would take several hundred bytes each.
            assertThat(measureLiveHeapBytes(harness) - initialBytes).isLessThan(4 << 20);
            assertThat(harness.getLexicon().getFrequency(word)).isEqualTo(1);
            assertThat(forms.contains(form)).isTrue();

            IntStream.range(0, 15).forEach(number -> harness.send(Topic.SENTENCES, "unique" + number, null));
            harness.runRefresh();

            assertThat(harness.getLexicon().getFrequency(word)).isZero();
            assertThat(forms.contains(form)).isFalse();
        }
    }

    @Test
    void startUpSkipsTheProfilesBelowARaisedThreshold(@TempDir Path directory) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "threshold=5")) {
            harness.send(Topic.SENTENCES, "text", SyntheticCorpus.createDocument(corpus.generateSentences(600)));
            harness.runRefresh();
            int allCount = countIndexedWords(harness.getViews());

            Settings raised = TopologyTestHarness.parseSettings("partitions=1", "threshold=40");
            ReplicaViews restarted = new ReplicaViews(harness.getLexicon().getReplica(), raised).load();

            harness.changeSetting("threshold", "40");
            harness.runRefresh();
            assertThat(countIndexedWords(restarted))
                    .isBetween(1, allCount / 2)
                    .isEqualTo(countIndexedWords(harness.getViews()));
        }
    }
}
