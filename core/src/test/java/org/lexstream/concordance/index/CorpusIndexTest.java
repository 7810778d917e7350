package org.lexstream.concordance.index;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class CorpusIndexTest {
    private static final Word WORD = new Word("nounab", WordClass.NOUN);

    private record TestRecord(String date, String source, List<String> sentences) {}

    private final InMemoryIndexStorage storage = new InMemoryIndexStorage();

    private static List<String> findPositions(CorpusIndex index, RecordFilter filter) {
        return index.runQuery(snapshot ->
                snapshot
                        .findOccurrences(TokenPattern.ofWord(WORD), filter)
                        .getPage(false, 0, Integer.MAX_VALUE)
                        .stream()
                        .map(found -> found.getRecord().key() + " " + found.getSentenceIndex() + " " + found.getStart())
                        .toList());
    }

    private static List<String> scanPositions(Map<String, TestRecord> records, String source) {
        List<String> positions = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        records.keySet().stream()
                .filter(key -> source == null || records.get(key).source.equals(source))
                .sorted(Comparator.comparing((String key) -> Objects.toString(records.get(key).date, "9999"))
                        .thenComparing(key -> key))
                .forEach(key -> {
                    List<String> sentences = records.get(key).sentences;
                    for (int sentence = 0; sentence < sentences.size(); sentence++) {
                        String[] tokens = sentences.get(sentence).split(" ", -1);
                        boolean isNew = seen.add(sentences.get(sentence).replaceAll("\\d+/NUM", ""));
                        for (int token = 0; token < tokens.length; token++) {
                            if (isNew && tokens[token].startsWith("nounab/")) {
                                positions.add(key + " " + sentence + " " + token);
                            }
                        }
                    }
                });
        return positions;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void randomUpdatesRestartsAndCompactionsMatchAScan(long seed) {
        Random random = new Random(seed);
        List<String> pool = TestSentences.generateSentences(seed, 1_500);
        Map<String, TestRecord> records = new HashMap<>();
        CorpusIndex index = new CorpusIndex(storage);
        for (int step = 0; step < 300; step++) {
            String key = "doc" + random.nextInt(60);
            if (random.nextInt(5) == 0) {
                records.remove(key);
                storage.deleteRecord(key);
            } else {
                TestRecord record = new TestRecord(
                        random.nextInt(8) == 0 ? null : "2020-01-0" + random.nextInt(1, 10),
                        random.nextBoolean() ? "Post" : "Times",
                        random.ints(random.nextInt(40), 0, pool.size())
                                .distinct()
                                .mapToObj(pool::get)
                                .toList());
                records.put(key, record);
                storage.putRecord(key, record.date, record.source, record.sentences);
            }
            switch (random.nextInt(8)) {
                case 0 -> index = new CorpusIndex(storage);
                case 1 -> index.compactNextSegments();
                case 4 -> index.purgeDeletedRecords();
                case 2 -> assertThat(findPositions(index, RecordFilter.ALL)).isEqualTo(scanPositions(records, null));
                case 3 ->
                    assertThat(findPositions(index, new RecordFilter("POST", null, null)))
                            .isEqualTo(scanPositions(records, "Post"));
                default -> {}
            }
        }
        assertThat(findPositions(index, RecordFilter.ALL))
                .hasSizeGreaterThan(10)
                .isEqualTo(scanPositions(records, null));
    }

    @Test
    void tokenReaderReturnsEverySentenceOfABacklogThatSeveralThreadsIndexed() {
        List<String> sentences = TestSentences.generateSentences(5, 2_400).stream()
                .map(sentence -> sentence + " ./PUNCT")
                .toList();
        for (int number = 0; number < 1_200; number++) {
            storage.putRecord("doc%04d".formatted(number), null, null, sentences.subList(2 * number, 2 * number + 2));
        }
        List<String> texts = new ArrayList<>();
        TokenReader reader = new TokenReader(entry -> {
            texts.add(entry.lemma());
            return texts.size() - 1;
        });

        IntArrayList codes = new CorpusIndex(storage).runScan(snapshot -> {
            IntArrayList read = new IntArrayList();
            for (LiveRecord record : snapshot.listRecords(RecordFilter.ALL)) {
                reader.readSentence(record, 0, read);
                reader.readSentence(record, 1, read);
            }
            return read;
        });

        assertThat(String.join(" ", codes.intStream().mapToObj(texts::get).toList()))
                .isEqualTo(String.join(" ", sentences).replaceAll("/\\S+", ""));
    }

    @Test
    void sentencesThatDifferInANumberCountOnce() {
        storage.putRecord("later", "2020-01-02", null, List.of("nounab/NOUN 7/NUM"));
        storage.putRecord("earlier", "2020-01-01", null, List.of("nounab/NOUN 12/NUM"));
        assertThat(findPositions(new CorpusIndex(storage), RecordFilter.ALL)).containsExactly("earlier 0 0");
    }

    @Test
    void readOnlyIndexCoversChangesThatTheWriterHasNotIndexed() {
        CorpusIndex writer = new CorpusIndex(storage);
        storage.putRecord("old", null, null, List.of("nounab/NOUN"));
        writer.applyAllChanges();
        storage.deleteRecord("old");
        storage.putRecord("new", null, null, List.of("a/DET nounab/NOUN"));
        storage.setWritable(false);
        CorpusIndex reader = new CorpusIndex(storage);
        assertThat(findPositions(reader, RecordFilter.ALL)).containsExactly("new 0 1");

        storage.setWritable(true);
        storage.putRecord("newer", null, null, List.of("nounab/NOUN"));
        writer.applyAllChanges();
        storage.setWritable(false);
        assertThat(findPositions(reader, RecordFilter.ALL)).containsExactly("new 0 1", "newer 0 0");
    }

    @Test
    void compactionKeepsFewSegmentsAndNoneAfterAllRecordsAreWithdrawn() {
        CorpusIndex index = new CorpusIndex(storage);
        for (int number = 0; number < 200; number++) {
            storage.putRecord("doc" + number, null, null, TestSentences.generateSentences(number, 3));
            while (index.applyNextChanges() || index.compactNextSegments()) {
                assertThat(storage.countSegments()).isLessThan(14);
            }
        }
        IntStream.range(0, 200).forEach(number -> storage.deleteRecord("doc" + number));
        index.applyAllChanges();
        assertThat(storage.countSegments()).isZero();
    }

    @Test
    void purgeRemovesTheWordsOfAWithdrawnRecordFromASharedSegment() {
        CorpusIndex index = new CorpusIndex(storage);
        IntStream.range(0, 9).forEach(number -> storage.putRecord("doc" + number, null, null, List.of("nounab/NOUN")));
        storage.putRecord("withdrawn", null, null, List.of("confidential/ADJ"));
        index.applyAllChanges();
        storage.deleteRecord("withdrawn");
        assertThat(storage.hasBlockWith("confidential")).isTrue();

        index.purgeDeletedRecords();

        assertThat(storage.hasBlockWith("confidential")).isFalse();
        assertThat(storage.hasBlockWith("withdrawn")).isFalse();
        assertThat(storage.hasBlockWith("nounab")).isTrue();
    }

    @Test
    void queryStartsAgainIfItsSegmentIsDeleted() {
        CorpusIndex index = new CorpusIndex(storage);
        storage.putRecord("doc", null, null, List.of("nounab/NOUN"));
        List<Boolean> attempts = new ArrayList<>();
        int size = index.runQuery(snapshot -> {
            if (attempts.add(true) && attempts.size() == 1) {
                storage.putRecord("doc", null, null, List.of("nounab/NOUN nounab/NOUN"));
                index.applyAllChanges();
            }
            return snapshot.findOccurrences(TokenPattern.ofWord(WORD), RecordFilter.ALL)
                    .size();
        });
        assertThat(attempts).hasSize(2);
        assertThat(size).isEqualTo(2);
    }

    @Test
    void sampleDependsOnlyOnContentAndIsAPrefixOfALargerOne() {
        List<String> sentences = TestSentences.generateSentences(4, 2_000);
        CorpusIndex index = new CorpusIndex(storage);
        IntFunction<List<Long>> sampleIds = size -> index.runQuery(
                snapshot -> snapshot.findOccurrences(TokenPattern.ofWord(WORD), RecordFilter.ALL).sample(size).stream()
                        .map(Occurrence::getSentenceId)
                        .toList());
        storage.putRecord("first", null, null, sentences);
        List<Long> expected = sampleIds.apply(40).subList(0, 20);
        storage.deleteRecord("first");
        storage.putRecord("second", "2020-01-01", null, sentences.reversed());
        assertThat(sampleIds.apply(20)).doesNotHaveDuplicates().isEqualTo(expected);
    }
}
