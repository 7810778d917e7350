package org.lexstream.ranking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.counting.CooccurrenceCounter;
import org.lexstream.distributional.counting.CountTables;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.distributional.counting.SentenceDelta;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.weighting.ContextMarginals;
import org.lexstream.distributional.weighting.MarginalsAccumulator;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.distributional.weighting.ProfileBuilder;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Runs counting, weighting and search for one partition without Kafka. */
public final class InMemoryLexicon {
    private final MethodConfig config;
    private final SentenceCounter sentenceCounter;
    private final CooccurrenceCounter counter;

    public InMemoryLexicon(MethodConfig config) {
        this.config = config;
        sentenceCounter = new SentenceCounter(config.counting());
        counter = new CooccurrenceCounter(
                CountTables.createInMemory((_, _, _) -> {}),
                0,
                config.counting(),
                config.weighting().threshold());
    }

    /** Resolves {@code preset} for one partition, with default settings except for the arguments. */
    public static MethodConfig createConfig(Preset preset, String language, int threshold) {
        return PresetResolver.resolveConfig(
                preset,
                new PresetResolver.Options(
                        LanguageProfile.load(language),
                        1,
                        0,
                        threshold,
                        3,
                        FusionMethod.COMBSUM,
                        Optional.empty(),
                        true));
    }

    public static byte[] encodeDelta(List<String> sentences, SentenceDelta.Operation operation) {
        IntList indexes = IntArrayList.toList(IntStream.range(0, sentences.size()));
        return SentenceDelta.encode(0, TestSentences.parseBlock(sentences), indexes, operation);
    }

    public static Word createNoun(String lemma) {
        return new Word(lemma, WordClass.NOUN);
    }

    public InMemoryLexicon addSentences(List<String> sentences) {
        sentenceCounter.countSentences(
                0,
                SentenceDelta.readAll(encodeDelta(sentences, SentenceDelta.Operation.ADD)),
                (_, record) -> counter.getPending().add(record));
        counter.aggregatePending();
        counter.getFrequencies().trackFrequentWords(config.weighting().threshold(), false);
        return this;
    }

    /** Sums the marginals in a table of {@code maxBytes}. */
    public ContextMarginals sumMarginals(long maxBytes) {
        Map<Integer, byte[]> chunks = new HashMap<>();
        MarginalsAccumulator accumulator = new MarginalsAccumulator(config.weighting(), maxBytes, chunks::put);
        for (int index = 0; index < counter.getBucketCount(); index++) {
            accumulator.addBucket(counter.readAndCompactBucket(index));
        }
        accumulator.finish();
        return ContextMarginals.sumChunks(
                (_, index) -> chunks.get(index), 1, Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Map<Word, Profile> buildProfiles() {
        return buildProfiles(sumMarginals(Long.MAX_VALUE));
    }

    public Map<Word, Profile> buildProfiles(ContextMarginals marginals) {
        Map<Word, Profile> profiles = new TreeMap<>();
        for (int index = 0; index < counter.getBucketCount(); index++) {
            RowBucket bucket =
                    counter.readBucket(index, id -> counter.getFrequencies().getCount(id) > 0);
            for (long id : bucket.getWordIds()) {
                Profile profile = new ProfileBuilder(marginals, bucket.getVocabulary(), config.weighting())
                        .buildProfile(
                                bucket.readRow(id), counter.getFrequencies().getCount(id));
                if (profile != null) {
                    profiles.put(profile.word(), Profile.read(profile.encode()));
                }
            }
        }
        return profiles;
    }

    /** Returns an index with every profile and its initial neighbors. */
    public NeighborIndex buildIndex() {
        NeighborIndex index = new NeighborIndex(config.counting().language());
        Map<Word, Profile> profiles = buildProfiles();
        profiles.values().forEach(index::put);
        index.compact();
        EntryRanker ranker = new EntryRanker(config);
        for (Word word : profiles.keySet()) {
            InitialNeighbors neighbors;
            try (IndexReader reader = index.openReader()) {
                neighbors = ranker.findInitialNeighbors(reader, CurationRules.EMPTY, word.computeId());
            }
            index.putInitialNeighbors(word.computeId(), neighbors);
        }
        return index;
    }
}
