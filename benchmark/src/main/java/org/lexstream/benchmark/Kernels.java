package org.lexstream.benchmark;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.lexstream.avro.Document;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.codec.TopicCodec;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.CountTables;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.distributional.counting.WordFrequencies;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.neighbors.NeighborSearcher;
import org.lexstream.distributional.weighting.ContextMarginals;
import org.lexstream.distributional.weighting.MarginalsAccumulator;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.distributional.weighting.ProfileBuilder;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.RankedEntry;
import org.lexstream.ranking.Reranker;
import org.lexstream.serde.AvroSerde;
import org.lexstream.text.StoredDocument;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * JMH benchmarks of each computation step over a corpus sample, in memory and on one thread. They give a lower bound
 * for the topology.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseParallelGC", "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"})
public class Kernels {
    private static final MethodConfig CONFIG = new Settings(Map.of("partitions", "1")).getMethodConfig();

    @Param("")
    public String file = "";

    private final List<byte[]> records = new ArrayList<>();
    private final NeighborIndex index = new NeighborIndex(CONFIG.counting().language());
    private List<byte[]> updates = List.of();
    private CooccurrenceCounter counts = createCounter();
    private ContextMarginals totals = ContextMarginals.EMPTY;

    private static CooccurrenceCounter createCounter() {
        return new CooccurrenceCounter(
                CountTables.createInMemory((_, _, _) -> {}),
                0,
                CONFIG.counting(),
                CONFIG.weighting().threshold());
    }

    static void run(Path sample) throws RunnerException {
        new Runner(new OptionsBuilder()
                        .include(Kernels.class.getName())
                        .param("file", sample.toString())
                        .shouldFailOnError(true)
                        .build())
                .run();
    }

    @Setup
    public void prepareInputs() throws IOException {
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        new BenchmarkCorpus(List.of(Path.of(file)))
                .forEachDocument((key, document) -> records.add(serde.encode(document)));
        updates = decodeDocuments();
        counts = countCooccurrences();
        totals = sumColumns();
        buildProfiles().forEach(index::put);
        index.compact();
        searchNeighbors().forEach(index::putInitialNeighbors);
    }

    @Benchmark
    public List<byte[]> decodeDocuments() {
        DocumentDecoder decoder = new DocumentDecoder(new TopicCodec(), "");
        return records.stream()
                .map(record -> decoder.decode(record, new StoredDocument.RecordVersion(0, 0), problem -> {})
                        .document()
                        .block())
                .map(block -> SentenceDelta.encode(
                        0, block, IntArrayList.toList(IntStream.range(0, block.size())), SentenceDelta.Operation.ADD))
                .toList();
    }

    @Benchmark
    public CooccurrenceCounter countCooccurrences() {
        CooccurrenceCounter fresh = createCounter();
        List<SentenceDelta> deltas = updates.stream()
                .flatMap(update -> SentenceDelta.readAll(update).stream())
                .toList();
        new SentenceCounter(CONFIG.counting())
                .countSentences(0, deltas, (_, record) -> fresh.getPending().add(record));
        fresh.aggregatePending();
        fresh.getFrequencies().trackFrequentWords(CONFIG.weighting().threshold(), /* isBulkLoad= */ false);
        return fresh;
    }

    @Benchmark
    public ContextMarginals sumColumns() {
        Map<Integer, byte[]> chunks = new HashMap<>();
        MarginalsAccumulator sums = new MarginalsAccumulator(CONFIG.weighting(), Long.MAX_VALUE, chunks::put);
        for (int bucket = 0; bucket < counts.getBucketCount(); bucket++) {
            sums.addBucket(counts.readAndCompactBucket(bucket));
        }
        sums.finish();
        return ContextMarginals.sumChunks(
                (_, chunk) -> chunks.get(chunk),
                1,
                Path.of(file).toAbsolutePath().resolveSibling(""));
    }

    @Benchmark
    public List<Profile> buildProfiles() {
        WordFrequencies frequencies = counts.getFrequencies();
        List<Profile> profiles = new ArrayList<>();
        for (int number = 0; number < counts.getBucketCount(); number++) {
            RowBucket bucket = counts.readBucket(number, id -> frequencies.getCount(id) > 0);
            ProfileBuilder builder = new ProfileBuilder(totals, bucket.getVocabulary(), CONFIG.weighting());
            for (long id : bucket.getWordIds()) {
                Optional.ofNullable(builder.buildProfile(bucket.readRow(id), frequencies.getCount(id)))
                        .ifPresent(profiles::add);
            }
        }
        return profiles;
    }

    @Benchmark
    public Map<Long, InitialNeighbors> searchNeighbors() {
        NeighborSearcher searcher = new NeighborSearcher(CONFIG.search());
        Map<Long, InitialNeighbors> neighbors = new HashMap<>();
        try (IndexReader reader = index.openReader()) {
            reader.getWords().forEach(word -> neighbors.put(word.getId(), searcher.search(reader, word, _ -> true)));
        }
        return neighbors;
    }

    /** Loads WordNet during the warm-up of the only kernel that needs it. */
    private static final class WordNetHolder {
        static final ConceptSpace SPACE = ConceptSpace.ofWordNet(ConceptInventory.loadBuiltIn("en"), true, null);
    }

    @Benchmark
    public List<RankedEntry> trainAndRerank() {
        ConceptSpace space = WordNetHolder.SPACE;
        EntryRanker ranker = new EntryRanker(CONFIG);
        Reranker reranker = new Reranker(CONFIG.rerank());
        try (IndexReader reader = index.openReader()) {
            return reader.getWords().stream()
                    .map(word -> ranker.createCandidates(reader, word))
                    .map(list -> reranker.rerank(list, ranker.findDictionaryEvidence(list, space)))
                    .toList();
        }
    }
}
