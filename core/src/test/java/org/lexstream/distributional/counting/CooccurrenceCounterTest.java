package org.lexstream.distributional.counting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lexstream.distributional.contexts.TestSentences.generateSentences;
import static org.lexstream.ranking.InMemoryLexicon.createNoun;
import static org.lexstream.ranking.InMemoryLexicon.encodeDelta;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.SentenceDelta.Operation;
import org.lexstream.distributional.counting.WordFrequencies.EntryStatus;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.io.LogChunkKey;
import org.lexstream.io.StateTable;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.Preset;
import org.lexstream.text.Word;

class CooccurrenceCounterTest {
    private static final int THRESHOLD = 3;
    private static final CountingConfig CONFIG = createConfig(1);
    private static final long TAX_ID = createNoun("tax").computeId();

    private final Map<String, Word> storedForms = new HashMap<>();
    private final CountTables tables = CountTables.createInMemory(
            (form, word, isAttested) -> storedForms.compute(form, (_, _) -> isAttested ? word : null));
    private final CooccurrenceCounter counter = restoreCounter(tables);

    private static CountingConfig createConfig(int partitionCount) {
        CountingConfig config =
                InMemoryLexicon.createConfig(Preset.DEFAULT, "en", THRESHOLD).counting();
        return new CountingConfig(
                config.contexts(), config.language(), config.reservoirSize(), partitionCount, config.lemmaRepairer());
    }

    private static CountTables createTables() {
        return CountTables.createInMemory((_, _, _) -> {});
    }

    private static CooccurrenceCounter restoreCounter(CountTables tables) {
        return new CooccurrenceCounter(tables, 0, CONFIG, THRESHOLD);
    }

    private static List<byte[]> countSentences(int sender, List<SentenceDelta> deltas) {
        List<byte[]> records = new ArrayList<>();
        new SentenceCounter(CONFIG).countSentences(sender, deltas, (_, record) -> records.add(record));
        return records;
    }

    private static List<byte[]> countSentences(int sender, List<String> sentences, Operation operation) {
        return countSentences(sender, SentenceDelta.readAll(encodeDelta(sentences, operation)));
    }

    private static void aggregatePending(CooccurrenceCounter counter) {
        counter.aggregatePending();
        counter.getFrequencies().trackFrequentWords(THRESHOLD, false);
        counter.save();
    }

    private static void applyDelta(CooccurrenceCounter counter, List<String> sentences, Operation operation) {
        countSentences(0, sentences, operation).forEach(counter.getPending()::add);
        aggregatePending(counter);
    }

    private static void compactAll(CooccurrenceCounter counter) {
        counter.startCompaction(true);
        for (int bucket = 0; bucket < counter.getBucketCount(); bucket++) {
            counter.readAndCompactBucket(bucket);
            counter.getFrequencies().compactShardEndingAt(bucket);
        }
        counter.finishCompaction();
        counter.save();
    }

    private static List<String> createTaxSentences(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> i + "/NUM taxes=tax/NOUN")
                .toList();
    }

    /** Returns sentences of five nouns, none of which occurs twice. */
    private static List<String> createUniqueSentences(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "#a/NOUN #b/NOUN #c/NOUN #d/NOUN #e/NOUN".replace("#", prefix + i))
                .toList();
    }

    private static List<Reservoir.Sample> readSamples(CooccurrenceCounter counter, long wordId) {
        return counter.readWord(wordId).readRow(wordId).getReservoir().getSamples(CONFIG.reservoirSize());
    }

    private long readStoredCount(long wordId) {
        return FrequencyLog.readCount(tables.frequencies(), 1, wordId);
    }

    /** Returns the frequency, contexts and samples of each counted word, independently of vocabulary indexes. */
    private static Map<Word, List<Object>> readState(CooccurrenceCounter counter) {
        Map<Word, List<Object>> state = new HashMap<>();
        for (int index = 0; index < counter.getBucketCount(); index++) {
            RowBucket bucket = counter.readBucket(index, _ -> true);
            for (long id : bucket.getWordIds()) {
                CooccurrenceRow row = bucket.readRow(id);
                Map<Long, Long> counts = new HashMap<>();
                for (int i = 0; i < row.getPairs().size(); i++) {
                    counts.put(
                            bucket.getVocabulary().getContextHash(row.getPairs().getContext(i)),
                            row.getPairs().getCount(i));
                }
                counts.values().removeIf(count -> count == 0);
                if (!counts.isEmpty()) {
                    state.put(
                            row.getWord(),
                            List.of(
                                    Math.max(
                                            THRESHOLD - 1,
                                            counter.getFrequencies().getCount(id)),
                                    counts,
                                    describeSamples(row, bucket.getVocabulary())));
                }
            }
        }
        return state;
    }

    /** Returns the priority of each sample, followed by the text of each symbol of its window. */
    private static List<Object> describeSamples(CooccurrenceRow row, Vocabulary vocabulary) {
        List<Object> description = new ArrayList<>();
        for (Reservoir.Sample sample : row.getReservoir().getSamples(CONFIG.reservoirSize())) {
            sample.translate(vocabulary.getLiteralMapping());
            description.add(sample.priority());
            description.add(new String(
                    vocabulary.getLiteralMapping().writeAndClear(new ByteSink()).toArray(), UTF_8));
        }
        return description;
    }

    private static String readAllBytes(StateTable<LogChunkKey, byte[]> table) {
        StringBuilder bytes = new StringBuilder();
        table.forEach((_, chunk) -> bytes.append(new String(chunk, ISO_8859_1)));
        return bytes.toString();
    }

    @Test
    void storesCountsAndForms() {
        applyDelta(counter, List.of("Taxes=tax/NOUN and/CCONJ tax/NOUN", "tax/NOUN"), Operation.ADD);

        assertThat(counter.getFrequencies().getSentenceCount(TAX_ID)).isEqualTo(2);
        assertThat(readStoredCount(TAX_ID)).isEqualTo(3);
        assertThat(counter.readWord(TAX_ID).readRow(TAX_ID).getFormCounts()).isEqualTo(Map.of("Taxes", 1L, "tax", 2L));
        assertThat(storedForms).isEqualTo(Map.of("taxes", createNoun("tax")));
    }

    @Test
    void stateIsIndependentOfOrderRemovalsRestartsAndCompaction() {
        List<String> sentences = generateSentences(1, 1_200);
        applyDelta(counter, sentences.subList(0, 1_000), Operation.ADD);

        CountTables otherTables = createTables();
        for (int start = 1_100; start >= 0; start -= 100) {
            CooccurrenceCounter restarted = restoreCounter(otherTables);
            countSentences(0, sentences.subList(start, start + 100), Operation.ADD)
                    .forEach(restarted.getPending()::add);
            if (start % 300 == 200) {
                restarted.aggregatePending();
            }
            restarted.save();
        }
        CooccurrenceCounter other = restoreCounter(otherTables);
        applyDelta(other, sentences.subList(1_000, 1_200), Operation.REMOVE);

        Map<Word, List<Object>> expected = readState(counter);
        assertThat(expected).hasSizeGreaterThan(60);
        assertThat(readState(other)).isEqualTo(expected);
        compactAll(other);
        assertThat(readState(other)).isEqualTo(expected);
        assertThat(readState(restoreCounter(otherTables))).isEqualTo(expected);
        assertThat(otherTables.pendingDeltas().contains(0L)).isFalse();
    }

    @Test
    void partitionsReceiveDisjointWords() {
        List<String> sentences = generateSentences(2, 200);
        applyDelta(counter, sentences, Operation.ADD);
        CountingConfig config = createConfig(3);
        List<CooccurrenceCounter> tasks = IntStream.range(0, 3)
                .mapToObj(partition -> new CooccurrenceCounter(createTables(), partition, config, THRESHOLD))
                .toList();

        CorpusSize size = new SentenceCounter(config)
                .countSentences(
                        0,
                        SentenceDelta.readAll(encodeDelta(sentences, Operation.ADD)),
                        (partition, record) -> tasks.get(partition).getPending().add(record));

        Map<Word, List<Object>> union = new HashMap<>();
        for (CooccurrenceCounter task : tasks) {
            aggregatePending(task);
            readState(task)
                    .forEach((word, state) -> assertThat(union.put(word, state)).isNull());
        }
        assertThat(union).isEqualTo(readState(counter));
        assertThat(size)
                .isEqualTo(
                        new CorpusSize(200, TestSentences.parseBlock(sentences).countTokens()));
    }

    @Test
    void fragmentsOfLargeBatchesSurviveInterleavingAndRestarts() {
        List<String> first = createUniqueSentences("x", 1_500);
        List<String> second = createTaxSentences(5);
        applyDelta(counter, first, Operation.ADD);
        applyDelta(counter, second, Operation.ADD);
        List<byte[]> records = new ArrayList<>(countSentences(0, first, Operation.ADD));
        assertThat(records).hasSizeGreaterThan(1).allMatch(record -> record.length < InputLimits.MAX_RECORD_BYTES);
        records.addAll(1, countSentences(1, second, Operation.ADD));

        CountTables otherTables = createTables();
        for (byte[] record : records) {
            CooccurrenceCounter restarted = restoreCounter(otherTables);
            restarted.getPending().add(record);
            aggregatePending(restarted);
        }

        assertThat(readState(restoreCounter(otherTables))).isEqualTo(readState(counter));
    }

    @Test
    void onlyWordsFromTheThresholdAreTracked() {
        List<String> sentences = createTaxSentences(4);
        WordFrequencies frequencies = counter.getFrequencies();
        applyDelta(counter, createUniqueSentences("x", 100), Operation.ADD);
        applyDelta(counter, sentences.subList(0, 1), Operation.ADD);
        applyDelta(counter, sentences.subList(1, 2), Operation.ADD);
        assertThat(frequencies.findChangedWords()).isEmpty();
        assertThat(frequencies.getCount(TAX_ID)).isZero();
        assertThat(readStoredCount(TAX_ID)).isEqualTo(2);

        applyDelta(counter, sentences.subList(2, 3), Operation.ADD);
        assertThat(frequencies.findChangedWords()).containsExactly(TAX_ID);

        frequencies.markEvaluated(TAX_ID, EntryStatus.PUBLISHED);
        applyDelta(counter, sentences.subList(0, 2), Operation.REMOVE);
        WordFrequencies restored = restoreCounter(tables).getFrequencies();
        assertThat(restored.getStatus(TAX_ID)).isEqualTo(EntryStatus.PUBLISHED);
        assertThat(restored.getChangeCount(TAX_ID)).isEqualTo(2);

        frequencies.markEvaluated(TAX_ID, EntryStatus.BELOW_THRESHOLD);
        assertThat(frequencies.getCount(TAX_ID)).isZero();
        applyDelta(counter, sentences.subList(0, 2), Operation.ADD);
        assertThat(frequencies.getCount(TAX_ID)).isEqualTo(3);
    }

    @Test
    void loweredThresholdTracksStoredWords() {
        applyDelta(counter, createTaxSentences(2), Operation.ADD);

        assertThat(counter.getFrequencies().trackFrequentWords(2, false).toLongArray())
                .containsExactly(TAX_ID);
    }

    @Test
    void removedSentencesLeaveNothingAfterCompaction() {
        List<String> remaining = generateSentences(3, 200);
        List<String> removed = IntStream.range(0, 50)
                .mapToObj(i -> "rare" + i + "/VERB secrets=secret/NOUN")
                .toList();
        applyDelta(counter, removed, Operation.ADD);
        applyDelta(counter, remaining, Operation.ADD);
        assertThat(readAllBytes(tables.dictionaries())).contains("secret");
        assertThat(storedForms).containsKey("secrets");

        applyDelta(counter, removed, Operation.REMOVE);
        counter.getFrequencies().markEvaluated(createNoun("secret").computeId(), EntryStatus.BELOW_THRESHOLD);
        compactAll(counter);

        assertThat(readAllBytes(tables.dictionaries()) + readAllBytes(tables.rows()))
                .doesNotContain("secret", "rare");
        assertThat(storedForms).doesNotContainKey("secrets");

        // The freed codes are assigned again.
        CooccurrenceCounter expected = restoreCounter(createTables());
        applyDelta(expected, remaining, Operation.ADD);
        for (CooccurrenceCounter target : List.of(counter, expected)) {
            applyDelta(
                    target,
                    removed.stream()
                            .map(text -> text.replace("secret", "other"))
                            .toList(),
                    Operation.ADD);
        }
        assertThat(readState(restoreCounter(tables))).isEqualTo(readState(expected));
    }

    @Test
    void frequenciesOfRemovedWordsAreDeleted() {
        List<String> sentences = createUniqueSentences("x", 100);
        applyDelta(counter, sentences, Operation.ADD);
        applyDelta(counter, sentences, Operation.REMOVE);

        compactAll(counter);

        assertThat(readAllBytes(tables.frequencies())).isEmpty();
    }

    @Test
    void formIsKeptWhileAnotherCasingRemains() {
        applyDelta(counter, List.of("Taxes=tax/NOUN", "taxes=tax/NOUN"), Operation.ADD);
        applyDelta(counter, List.of("Taxes=tax/NOUN"), Operation.REMOVE);

        compactAll(counter);

        assertThat(storedForms).containsOnlyKeys("taxes");
    }

    @Test
    void repointingChangesOnlyTheCitedDocument() {
        List<String> sentences = createTaxSentences(1);
        applyDelta(counter, sentences, Operation.ADD);
        Map<Word, List<Object>> expected = readState(counter);
        ByteSink operations = new ByteSink();
        Operation.REPOINT.write(operations);
        SentenceDelta repoint = new SentenceDelta(
                0,
                TestSentences.parseBlock(sentences),
                new ByteSource(operations.writeInt(7).toArray()));

        countSentences(0, List.of(repoint)).forEach(counter.getPending()::add);

        assertThat(counter.aggregatePending().hasRemovals()).isFalse();
        assertThat(readState(counter)).isEqualTo(expected);
        assertThat(readSamples(counter, TAX_ID))
                .extracting(Reservoir.Sample::pointer)
                .containsExactly(7);
    }

    @Test
    void reservoirDepletedByRemovalsIsRebuilt() {
        List<String> sentences = createTaxSentences(2_000);
        List<String> remaining = sentences.subList(0, 100);
        applyDelta(counter, sentences, Operation.ADD);
        applyDelta(counter, sentences.subList(100, 2_000), Operation.REMOVE);
        assertThat(readSamples(counter, TAX_ID)).hasSizeLessThan(CONFIG.reservoirSize());

        ReservoirRebuilder rebuilder = counter.createReservoirRebuilder();
        rebuilder.addIfIncomplete(counter.readWord(TAX_ID), TAX_ID);
        rebuilder.scanDocument(0, TestSentences.parseBlock(remaining));
        counter.storeNextReservoir(rebuilder, false);

        CooccurrenceCounter fresh = restoreCounter(createTables());
        applyDelta(fresh, remaining, Operation.ADD);
        assertThat(rebuilder.hasPendingWords()).isFalse();
        assertThat(readState(counter)).isEqualTo(readState(fresh));
    }
}
