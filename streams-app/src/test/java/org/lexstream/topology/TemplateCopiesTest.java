package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.codec.TopicCodec;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SentenceTemplates;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Sentences that differ only in numbers, dates or links count once in the default preset. */
class TemplateCopiesTest {
    private static final Word NOUN = new Word("nounaa", WordClass.NOUN);
    private static final List<String> MONTHS = List.of("January", "March", "May", "October");

    @TempDir
    Path directory;

    private TopologyTestHarness createHarness(String name, String... settings) {
        TopologyTestHarness harness = new TopologyTestHarness(directory.resolve(name), settings);
        harness.send(
                Topic.SENTENCES, "news", SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(500)));
        return harness;
    }

    /** {@code text} has tokens such as {@code ship/NOUN}. */
    private static Sentence parseSentence(String text) {
        return new Sentence(
                Stream.of(text.split(" "))
                        .map(token -> new Token(
                                token.substring(0, token.lastIndexOf('/')),
                                null,
                                token.substring(token.lastIndexOf('/') + 1),
                                null,
                                null,
                                null,
                                true))
                        .toList(),
                null);
    }

    private static Document createCopy(int number) {
        List<Sentence> sentences = Stream.of("nounaa", "jackpot", "casino")
                .map(noun -> parseSentence(
                        "win/VERB %d/NUM %s/NOUN prizes/NOUN on/ADP %s/PROPN at/ADP https://example.org/%d/X"
                                .formatted(number, noun, MONTHS.get(number % MONTHS.size()), number)))
                .toList();
        return new Document(sentences, "Spam", null, null, false);
    }

    private static List<String> listFirstNeighbors(TopologyTestHarness harness) {
        return harness.getLexicon().findNeighborLemmas(NOUN).subList(0, 10);
    }

    @Test
    void floodOfCopiesLeavesNeighborsAndConfidence() {
        try (TopologyTestHarness harness = createHarness("flood", "language=fr")) {
            harness.runRefresh();
            List<String> neighbors = listFirstNeighbors(harness);
            float confidence =
                    harness.getLexicon().findEntry(NOUN).orElseThrow().getConfidence();
            long sentenceCount = harness.getStatus().sentences();
            IntStream.range(0, 1_000)
                    .forEach(number -> harness.send(Topic.SENTENCES, "spam-" + number, createCopy(number)));
            harness.runRefresh();

            assertThat(harness.getStatus().sentences()).isEqualTo(sentenceCount + 3);
            assertThat(listFirstNeighbors(harness))
                    .filteredOn(neighbors::contains)
                    .hasSizeGreaterThanOrEqualTo(8);
            assertThat(harness.getLexicon().findNeighborLemmas(NOUN)).doesNotContain("jackpot", "casino");
            assertThat(harness.getLexicon().findEntry(NOUN).orElseThrow().getConfidence())
                    .isLessThan(confidence + 0.02f);
        }
    }

    @Test
    void countedCopyIsIndependentOfOrderAndWithdrawals() {
        String[] settings = {"language=fr", "threshold=1", "reservoir=4"};
        List<Integer> numbers = IntStream.range(0, 120).boxed().collect(Collectors.toList());
        try (TopologyTestHarness updated = createHarness("updated", settings);
                TopologyTestHarness clean = createHarness("clean", settings)) {
            // These fill the reservoirs, so that their withdrawal forces a rebuild from the stored documents.
            updated.send(
                    Topic.SENTENCES,
                    "filler",
                    SyntheticCorpus.createDocument(new SyntheticCorpus(2).generateSentencesWith("jackpot", 600)));
            for (TopologyTestHarness harness : List.of(updated, clean)) {
                harness.send(
                        Topic.SENTENCES,
                        "uses",
                        SyntheticCorpus.createDocument(new SyntheticCorpus(3).generateSentencesWith("jackpot", 6)));
            }
            Collections.shuffle(numbers, new Random(1));
            for (int number : numbers) {
                Document copies = createCopy(number);
                copies.setSentences(
                        Stream.concat(copies.getSentences().stream(), createCopy(number + 6).getSentences().stream())
                                .toList());
                updated.send(Topic.SENTENCES, "copy-" + number, copies);
                if (number % 10 == 0) {
                    clean.send(Topic.SENTENCES, "copy-" + number, copies);
                }
            }
            updated.runRefresh();
            numbers.stream()
                    .filter(number -> number % 10 != 0)
                    .forEach(number -> updated.send(Topic.SENTENCES, "copy-" + number, null));
            updated.send(Topic.SENTENCES, "filler", null);
            updated.runRefresh();
            clean.runRefresh();

            assertThat(updated.exportEntries()).contains("\"casino\"").isEqualTo(clean.exportEntries());
            Word jackpot = new Word("jackpot", WordClass.NOUN);
            assertThat(updated.getLexicon().findProfile(jackpot).orElseThrow().sentenceReferences())
                    .isEqualTo(clean.getLexicon()
                            .findProfile(jackpot)
                            .orElseThrow()
                            .sentenceReferences());
        }
    }

    @Test
    void evidenceFromOneDocumentGivesLowerConfidence() {
        Word word = new Word("blorp", WordClass.NOUN);
        try (TopologyTestHarness harness = createHarness("spread", "language=fr")) {
            List<SyntheticCorpus.GeneratedSentence> others = new SyntheticCorpus(4).generateSentences(40);
            List<SyntheticCorpus.GeneratedSentence> uses = new SyntheticCorpus(5).generateSentencesWith("blorp", 40);
            for (int index = 0; index < uses.size(); index++) {
                harness.send(
                        Topic.SENTENCES,
                        "other-" + index,
                        SyntheticCorpus.createDocument(others.subList(index, index + 1)));
                harness.send(
                        Topic.SENTENCES,
                        "use-" + index,
                        SyntheticCorpus.createDocument(uses.subList(index, index + 1)));
            }
            harness.runRefresh();
            float spreadConfidence =
                    harness.getLexicon().findEntry(word).orElseThrow().getConfidence();
            IntStream.range(0, uses.size()).forEach(index -> harness.send(Topic.SENTENCES, "use-" + index, null));
            harness.send(Topic.SENTENCES, "all-uses", SyntheticCorpus.createDocument(uses));
            harness.runRefresh();
            assertThat(harness.getLexicon().findEntry(word).orElseThrow().getConfidence())
                    .isLessThan(spreadConfidence / 2);
        }
    }

    @Test
    void paperPresetCountsEveryCopy() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "language=fr", "preset=paper")) {
            IntStream.range(0, 5)
                    .forEach(number -> harness.send(Topic.SENTENCES, "copy-" + number, createCopy(number)));
            harness.runRefresh();
            assertThat(harness.getStatus().sentences()).isEqualTo(15);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "3rd/ADJ, 4th/ADJ, 1",
        "three/NUM, 4.5/NUM, 1",
        "$5m/NOUN, 12%/NOUN, 1",
        "Monday/PROPN, mardi/NOUN, 1",
        "AB1234/PROPN, CD987/PROPN, 1",
        "pic.example.com/a/NOUN, jo@example.org/X, 1",
        "G7/PROPN, G20/PROPN, 2",
        "march/VERB, may/AUX, 2",
        "word101/NOUN, word102/NOUN, 2",
        "U.S./Mexico/PROPN, U.S./China/PROPN, 2"
    })
    void onlyNumbersDatesAndLinksAreSlots(String token, String otherToken, long expectedCount) {
        Document document = new Document(
                List.of(parseSentence("see/VERB " + token), parseSentence("see/VERB " + otherToken)),
                null,
                null,
                null,
                false);
        SentenceBlock block = new DocumentDecoder(new TopicCodec(), "")
                .decode(
                        new AvroSerde<>(Document.class).encode(document),
                        new StoredDocument.RecordVersion(0, 0),
                        _ -> {})
                .document()
                .block();
        SentenceTemplates templates = new SentenceTemplates(block);
        assertThat(IntStream.range(0, 2)
                        .mapToLong(index -> templates.find(index) == null
                                ? index
                                : templates.find(index).hashHigh())
                        .distinct()
                        .count())
                .isEqualTo(expectedCount);
    }
}
